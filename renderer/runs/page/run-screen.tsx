import { useState } from 'react';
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
  // Whoever has watched a run go is at work on it.
  const [isAtWork, setAtWork] = useState(!looking);
  if (run?.progress && !isAtWork) setAtWork(true);
  return (
    <Screen
      // The button that stops or resumes a run goes with it, so the keyboard starts again from the heading.
      key={run?.status}
      title={run?.fileName ?? 'Run'}
      subtitle={run && `${OPERATION_LABELS[run.operation]} · ${moment(run.startedAt)} · ${madeBy(run)}`}
      account={run?.connection ?? null}
    >
      {!run && <NotLoaded query={query} />}
      {run &&
        (run.status === 'running' ? (
          <RunProgress run={run} />
        ) : (
          <RunResult
            key={roundOf(run)}
            run={run}
            isAtWork={isAtWork}
            wanted={view}
            staffIdToFix={staffIdToFix}
          />
        ))}
    </Screen>
  );
}
