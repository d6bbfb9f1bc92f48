import { useRun } from '../engine/use-run.ts';
import { NotLoaded } from '../feedback/loaded.tsx';
import { Screen } from '../layout/screen.tsx';
import { OPERATION_LABELS } from '../wording/runs.ts';
import { moment } from '../wording/times.ts';
import { RunProgress } from './run-progress.tsx';
import { RunResult } from './run-result.tsx';

export function RunScreen({ id }: { id: string }) {
  const query = useRun(id);
  const run = query.data;
  return (
    <Screen
      title={run?.fileName ?? 'Run'}
      subtitle={run && `${OPERATION_LABELS[run.operation]} · ${moment(run.startedAt)}`}
      account={run?.connection ?? null}
    >
      {!run && <NotLoaded query={query} />}
      {run && (run.status === 'running' ? <RunProgress run={run} /> : <RunResult run={run} />)}
    </Screen>
  );
}
