import { Badge } from '@mantine/core';
import { counted } from '../../core/contract/words.ts';
import { useCall } from '../engine/calls.ts';
import { needsPerson } from './job-wording.ts';

/** Slow, since events cover this process: it is for jobs that the command line runs. */
const POLL_MS = 30_000;

/** For the sidebar, so that a job which is sending nothing is not overlooked for weeks. */
export function WaitingCount({ id }: { id: string }) {
  const count = useCall('jobs.list', {}, { refetchInterval: POLL_MS }).data?.filter(needsPerson).length ?? 0;
  const words = counted(count, 'job needs you', 'jobs need you');
  return (
    count > 0 && (
      <>
        <Badge color="orange" variant="filled" px={6} title={words} aria-hidden>
          {count}
        </Badge>
        <span id={id} hidden>
          {words}
        </span>
      </>
    )
  );
}
