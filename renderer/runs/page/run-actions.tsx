import { Group } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import type { Run } from '../../../core/contract/runs.ts';
import { EraseRun } from '../../carers/erase.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { SaveResults } from './save-results.tsx';

function hasMoreToUndo({ counts, failures, status, undoing }: Run): boolean {
  if (undoing) return undoing.state !== 'running' && (undoing.state !== 'undone' || undoing.stillAdded > 0);
  // A run that stopped, or met an outage, may have a write in doubt, which is not counted.
  return counts.created + counts.updated + failures.toRetry > 0 || status === 'stopped';
}

/** What can be done with any run that has ended. */
export function RunActions({ run }: { run: Run }) {
  const job = useCall('jobs.list', {}).data?.find(({ id }) => id === run.jobId);
  const isImport = run.operation !== 'undo';
  const from = { runId: run.id };
  // A run that read no file or table, such as an edit of one carer, cannot become a job.
  const canBeJob = useCall('jobs.suggest', { from }, { enabled: isImport && !job }).isSuccess;
  return (
    <Group gap={10} flex="1 1 auto">
      <SaveResults run={run} />
      {isImport && hasMoreToUndo(run) && (
        <GoButton
          size="sm"
          leftSection={<IconArrowBackUp size={16} aria-hidden />}
          to={{ screen: 'undo', id: run.id }}
        >
          Undo this run…
        </GoButton>
      )}
      {job && (
        <GoButton size="sm" title={`Opens the job “${job.name}”.`} to={{ screen: 'home', show: job.id }}>
          Run again…
        </GoButton>
      )}
      {canBeJob && !job && (
        <GoButton size="sm" to={{ screen: 'job', from }}>
          Save as a job…
        </GoButton>
      )}
      <EraseRun run={run} />
    </Group>
  );
}
