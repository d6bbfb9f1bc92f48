import { Group, Stack, Title } from '@mantine/core';
import { useCall } from '../../shell/engine/calls.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Hint } from '../../ui/text.tsx';
import { ImportJob } from './import-job.tsx';
import { JobCard } from './job-card.tsx';

/** Events cover this process. Polling covers a job that the command line is running. */
const POLL_MS = 3000;

interface JobListProps {
  /** The job to scroll to. */
  show?: string;
  onFiles(files: File[], jobId: string): void;
}

export function JobList({ show, onFiles }: JobListProps) {
  const query = useCall('jobs.list', {}, { refetchInterval: POLL_MS });
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Title order={2} mr="auto">
          Your jobs
        </Title>
        <ImportJob />
        <GoButton to={{ screen: 'job' }} size="compact-xs">
          Schedule a source
        </GoButton>
      </Group>
      <Loaded query={query}>
        {(jobs) =>
          jobs.length === 0 ? (
            <Hint>
              None yet. When you send a file, Muster saves your choices as a job, so that next week’s file
              needs no setting up.
            </Hint>
          ) : (
            jobs.map((job) => (
              <JobCard
                key={job.id}
                job={job}
                isWanted={job.id === show}
                onFiles={(files) => onFiles(files, job.id)}
              />
            ))
          )
        }
      </Loaded>
    </Stack>
  );
}
