import { Text, UnstyledButton } from '@mantine/core';
import type { Run } from '../../core/contract/runs.ts';
import { AccountBadge } from '../connections/account/account-badge.tsx';
import { ProgressBar, rowsDoneText } from '../runs/page/progress-bar.tsx';
import { SmallHint } from '../ui/text.tsx';
import { activityOf } from '../ui/wording/runs.ts';
import { useRun, useRunningRuns } from './engine/use-run.ts';
import { useGo } from './place.ts';
import classes from './shell.module.css';

function RunningRun({ listed }: { listed: Run }) {
  const go = useGo();
  const run = useRun(listed.id).data ?? listed;
  if (run.status !== 'running') return null;
  return (
    <UnstyledButton className={classes.running} onClick={() => go({ screen: 'run', id: run.id })}>
      <Text className={classes.words} size="xs" fw={600} truncate>
        {activityOf(run)} {run.fileName}
      </Text>
      <ProgressBar run={run} size="sm" />
      <SmallHint className={classes.words}>{rowsDoneText(run)}</SmallHint>
      <div className={classes.words}>
        <AccountBadge account={run.connection} />
      </div>
    </UnstyledButton>
  );
}

export function RunningRuns() {
  return useRunningRuns().map((run) => <RunningRun key={run.id} listed={run} />);
}
