import { Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useEffect } from 'react';
import { describeAttempt } from '../../core/contract/jobs.ts';
import { host } from '../host.ts';
import { useGo } from '../shell/place.ts';
import { SmallButton } from '../ui/buttons.tsx';
import { JOB_LOOKS, placeOfOutcome } from './job-wording.ts';

const GOOD_NEWS_MS = 15_000;

/** Says when a scheduled job has ended, and follows a click on the desktop's own notification. */
export function JobNews() {
  const go = useGo();
  useEffect(() => {
    // A job's latest news takes the place of its last, so a week away leaves no pile of them.
    const shown = new Map<string, string>();
    const hide = (jobId: string) => notifications.hide(shown.get(jobId) ?? '');
    function open(jobId: string, runId: string | null) {
      hide(jobId);
      go(placeOfOutcome(jobId, runId));
    }

    return host.subscribe((event) => {
      if (event.type === 'show') open(event.jobId, event.runId);
      if (event.type !== 'job') return;
      const { run } = event;
      const { jobId, jobName } = run;
      hide(jobId);
      if (run.trigger !== 'schedule' || run.status === 'running' || run.retryAt) return;
      const { label, color } = JOB_LOOKS[run.status];
      const id = notifications.show({
        color,
        withBorder: true,
        title: `${jobName}: ${label.toLowerCase()}`,
        autoClose: run.status === 'finished' && GOOD_NEWS_MS,
        closeButtonProps: { 'aria-label': 'Close' },
        message: (
          <>
            <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
              {describeAttempt(run)}
            </Text>
            <SmallButton mt={6} onClick={() => open(jobId, run.runId)}>
              {run.runId ? 'Open the run' : 'Open the job'}
            </SmallButton>
          </>
        ),
      });
      shown.set(jobId, id);
    });
  }, [go]);
  return null;
}
