import { Text } from '@mantine/core';
import type { Job } from '../../core/contract/jobs.ts';
import { listed } from '../../core/contract/words.ts';
import { useCall } from '../shell/engine/calls.ts';

interface UsedByJobsProps {
  uses(job: Job): boolean;
  /** What becomes of them. */
  outcome?: string;
}

/** For a dialog that removes something: the jobs that would miss it. */
export function UsedByJobs({ uses, outcome = 'will not run without it' }: UsedByJobsProps) {
  const jobs = useCall('jobs.list', {}).data?.filter(uses) ?? [];
  return (
    jobs.length > 0 && (
      <Text component="span" display="block" fw={600} mt="xs">
        The {jobs.length > 1 ? 'jobs' : 'job'} {listed(jobs.map(({ name }) => `“${name}”`))} {outcome}.
      </Text>
    )
  );
}
