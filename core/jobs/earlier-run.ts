import { refuse } from '../contract/result.ts';
import { describeRun, type Run, type StopCode } from '../contract/runs.ts';
import { problemOf } from '../system/problems.ts';
import type { AttemptSteps } from './attempt-steps.ts';

/** Nobody chose these stops, so the job carries such a run on by itself. */
const MISHAPS: StopCode[] = [
  'interrupted',
  'unreachable',
  'unavailable',
  'signIn',
  'sharedLogin',
  'refused',
  'storage',
];

/** Rows of an earlier run may be in doubt, and only that run can settle them. Returns it if it stops again. */
export async function finishEarlierRun(steps: AttemptSteps): Promise<Run | null> {
  const { store, writer } = steps.services;
  const id = steps.job.latestRunId;
  const earlier = id && store.runs.find(id) ? writer.get(id) : null;
  if (earlier?.status === 'running') refuse('busy', 'The job’s last run is still being sent.');
  if (earlier?.stop?.code === 'paused') refuse('busy', 'The job’s last run is paused.');
  if (!earlier?.stop) return null;
  if (!MISHAPS.includes(earlier.stop.code)) {
    await writer.stop(earlier.id, false);
    return null;
  }
  await dropDeletedHires(steps, earlier.id);
  const resumed = await steps.withAccount(async () => {
    steps.begin('Finishing the last run.');
    await writer.resume(earlier.id, { isUnattended: true }).catch((error) => {
      const { code, message, cause } = problemOf(error);
      refuse(code, `The job’s last run is unfinished. ${message}`, cause);
    });
    return steps.follow(earlier.id, 'Finishing the last run.');
  });
  if (resumed.stop) return resumed;
  steps.lead = describeRun(resumed).replace(/\.$/, ', finishing the run that was cut short.');
  return null;
}

/** A source may have lost somebody since a run of its rows was cut short. */
async function dropDeletedHires(steps: AttemptSteps, runId: string): Promise<void> {
  const { rows } = steps.services.store;
  const { input, operation } = steps.job.settings;
  if (input.kind !== 'table' || operation === 'update') return;
  await steps.readSource(input.sourceId, 'full');
  const present = await steps.withRows(async (table) => (await table?.opened.identities()) ?? []);
  const wanted = new Set(present.map(({ external_id }) => external_id));
  for (const row of rows.withOutcome({ id: runId, withRetries: false }, ['notSent', 'failed'])) {
    const wouldGo = row.state === 'toSend' || row.state === 'toRetry';
    if (wouldGo && !wanted.has(row.externalId)) rows.change(row, { state: 'leftOut' });
  }
}
