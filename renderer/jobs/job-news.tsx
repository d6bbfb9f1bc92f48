import { Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useEffect, useState } from 'react';
import { describeAttempt, type Job, type JobRun } from '../../core/contract/jobs.ts';
import { host } from '../host.ts';
import { useCall } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { SmallButton } from '../ui/buttons.tsx';
import { JOB_LOOKS, placeOfOutcome } from './job-wording.ts';

const GOOD_NEWS_MS = 15_000;

/** Whether the job has been removed or paused since an attempt ended, or the attempt's trouble has been put right. */
function isOutOfDate({ jobId, id, summary }: JobRun, jobs: Job[]): boolean {
  const job = jobs.find((one) => one.id === jobId);
  if (!job || job.isPaused) return true;
  return job.lastRun?.id === id && job.lastRun.status !== 'running' && job.lastRun.summary !== summary;
}

/** Keeps a notification on the screen while it is mounted and still true. */
function News({ run }: { run: JobRun }) {
  const go = useGo();
  const jobs = useCall('jobs.list', {}).data;
  useEffect(() => {
    const { id } = run;
    const { label, color } = JOB_LOOKS[run.status];
    const open = () => {
      notifications.hide(id);
      go(placeOfOutcome(run.jobId, run.runId));
    };
    notifications.show({
      id,
      color,
      withBorder: true,
      // Headings and the account's badge are at the top. global.css keeps this clear of a screen's buttons.
      position: 'bottom-center',
      title: `${run.jobName} (${label.toLowerCase()})`,
      autoClose: run.status === 'finished' && GOOD_NEWS_MS,
      closeButtonProps: { 'aria-label': 'Close' },
      message: (
        <>
          <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
            {describeAttempt(run)}
          </Text>
          <SmallButton mt={6} onClick={open}>
            {run.runId ? 'Open the run' : 'Open the job'}
          </SmallButton>
        </>
      ),
    });
    return () => void notifications.hide(id);
  }, [run, go]);
  useEffect(() => {
    if (jobs && isOutOfDate(run, jobs)) notifications.hide(run.id);
  }, [run, jobs]);
  return null;
}

/** Says on one screen when a scheduled job has ended, and follows a click on the desktop's own notification. */
export function JobNews({ isHome }: { isHome: boolean }) {
  const go = useGo();
  const [news, setNews] = useState<JobRun[]>([]);
  useEffect(
    () =>
      host.subscribe((event) => {
        if (event.type === 'show') go(placeOfOutcome(event.jobId, event.runId));
        if (event.type !== 'job') return;
        const { run } = event;
        const isNews = run.trigger === 'schedule' && run.status !== 'running' && !run.retryAt;
        // A job's latest news takes the place of its last, so a week away leaves no pile of them.
        setNews((all) => all.filter(({ jobId }) => jobId !== run.jobId).concat(isNews ? run : []));
      }),
    [go],
  );
  // Home already shows a job's trouble, on the to-do list and on the job's card.
  return news
    .filter(({ status }) => !isHome || status === 'finished')
    .map((run) => <News key={run.id} run={run} />);
}
