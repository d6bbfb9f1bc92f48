import { useRun } from '../../shell/engine/use-run.ts';
import type { Place } from '../../shell/place.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Screen } from '../../ui/screen.tsx';
import { madeBy, OPERATION_LABELS } from '../../ui/wording/runs.ts';
import { moment } from '../../ui/wording/times.ts';
import { RunProgress } from './run-progress.tsx';
import { RunResult, roundOf } from './run-result.tsx';

export function RunScreen({ id, looking = false, view, staffIdToFix }: Extract<Place, { screen: 'run' }>) {
  // Rows that were fixed and sent again are shown with the run that they came from.
  const query = useRun(useRun(id).data?.fixes ?? id);
  const run = query.data;
  return (
    <Screen
      // A button that sends or stops rows disappears once used, so the keyboard starts again from the heading.
      // A quick run can end before this screen has seen it running, so the status alone would not tell.
      key={run && `${run.status} ${roundOf(run)}`}
      title={run?.fileName ?? 'Run'}
      subtitle={run && `${OPERATION_LABELS[run.operation]} · ${moment(run.startedAt)} · ${madeBy(run)}`}
      account={run?.connection ?? null}
    >
      {!run && <NotLoaded query={query} />}
      {run &&
        (run.status === 'running' ? (
          <RunProgress run={run} />
        ) : (
          <RunResult run={run} isAtWork={!looking} wanted={view} staffIdToFix={staffIdToFix} />
        ))}
    </Screen>
  );
}
