import { Notification } from 'electron';
import type { Client } from '../core/contract/index.ts';
import type { JobRun } from '../core/contract/jobs.ts';
import { describeRun } from '../core/contract/runs.ts';
import type { MainWindow } from './main-window.ts';
import { eventOfToast, type ShowEvent, toastXml } from './windows-toast.ts';

const ENDINGS: Record<Exclude<JobRun['status'], 'running'>, string> = {
  finished: 'has finished',
  attention: 'needs a look',
  waiting: 'is waiting for you',
  untried: 'is waiting for you',
  stopped: 'stopped early',
};

/** Says how each scheduled job went. It can be read on a locked screen, so it has counts and never a message. */
export function notifyOfJobs(engine: Client, window: MainWindow): void {
  // A notification that is not held on to is collected, and its click is lost.
  const latest = new Map<string, Notification>();
  const onWindows = process.platform === 'win32';
  // Windows keeps notifications after Muster has closed, and an old one has no object to hear its click.
  if (onWindows && Notification.isSupported())
    Notification.handleActivation((click) => window.show(eventOfToast(click.arguments)));

  engine.subscribe(async (event) => {
    if (event.type !== 'job') return;
    const { jobId, jobName, trigger, status, runId, retryAt, cause } = event.run;
    if (trigger !== 'schedule' || status === 'running' || retryAt || !Notification.isSupported()) return;

    const run = runId ? await engine.call('runs.get', { id: runId }) : null;
    const words = {
      title: `${jobName} ${ENDINGS[status]}`,
      body: run?.ok ? describeRun(run.value) : `${cause ?? ''} Nothing was sent to OneTouch.`.trim(),
    };
    const show: ShowEvent = { type: 'show', jobId, runId };
    const notification = new Notification(onWindows ? { ...words, toastXml: toastXml(words, show) } : words);
    notification.on('click', () => window.show(show));
    latest.get(jobId)?.close();
    latest.set(jobId, notification);
    notification.show();
  });
}
