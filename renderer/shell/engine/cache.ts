import { notifyManager, QueryClient } from '@tanstack/react-query';
import type { CallName } from '../../../core/contract/index.ts';
import type { Job, JobRun } from '../../../core/contract/jobs.ts';
import type { Review } from '../../../core/contract/review.ts';
import type { Run } from '../../../core/contract/runs.ts';
import type { Extraction } from '../../../core/contract/sources.ts';
import { host } from '../../host.ts';

// By default news waits for a timer, and a box that has just been ticked flickers off until then.
notifyManager.setScheduler(queueMicrotask);

/** Replies are kept under `[name, input]`, and only while on screen, so no screen opens on old figures. */
export const queryClient = new QueryClient({
  defaultOptions: {
    // The engine is on this computer: it answers with the network down, and does its own retrying.
    queries: { networkMode: 'always', retry: false, gcTime: 0, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** A job stands as its latest run does. */
const RUN_READS: CallName[] = ['runs.list', 'runs.get', 'runs.rows', 'jobs.list'];
const HISTORY_READS: CallName[] = [
  'carers.summary',
  'carers.details',
  'history.carer',
  'history.carerChanges',
  'corrections.list',
];
const EXTRACTION_READS: CallName[] = [
  'extractions.list',
  'extractions.get',
  'extractions.requests',
  'sources.list',
  'sources.tables',
  'sources.rows',
  'jobs.list',
];

/** The reads that each call puts out of date. */
const OUTDATES: { [Name in CallName]?: CallName[] } = {
  // A run names whichever login could carry it on.
  'connections.save': ['connections.list', 'app.status', 'runs.list'],
  'connections.unlock': ['connections.list', 'settings.toGiveAgain'],
  'connections.remove': ['connections.list', 'app.status', 'runs.list'],
  'carers.refresh': ['carers.accounts', 'carers.summary', 'carers.details', 'history.carer', 'todo.list'],
  'carers.change': ['imports.get', 'imports.review', 'imports.rows'],
  'carers.link': ['carers.details'],
  'carers.unlink': ['carers.details'],
  'channels.save': ['channels.list'],
  'channels.remove': ['channels.list'],
  'corrections.drop': ['corrections.list'],
  'destinations.save': ['destinations.list'],
  'destinations.remove': ['destinations.list'],
  'destinations.confirmHostKey': ['destinations.list'],
  'history.eraseCarer': ['carers.accounts', 'carers.summary', 'runs.list', 'corrections.list'],
  'imports.readAccount': ['imports.get', 'imports.values', 'imports.review', 'imports.leavers'],
  'imports.choose': ['imports.review', 'imports.leavers'],
  'imports.compare': ['imports.get', 'imports.review', 'imports.rows', 'imports.leavers'],
  'imports.mapByValues': ['imports.get'],
  'imports.useJob': ['imports.get'],
  'imports.addFile': ['imports.get'],
  'imports.settleEdits': ['imports.get'],
  'imports.match': ['imports.values'],
  'imports.discard': ['app.status', 'todo.list'],
  'imports.send': ['runs.list', 'runs.get'],
  'jobs.save': ['jobs.list'],
  'jobs.remove': ['jobs.list'],
  'jobs.run': ['jobs.list'],
  'jobs.stop': ['jobs.list'],
  'jobs.setPaused': ['jobs.list'],
  'jobs.chooseFile': ['jobs.list'],
  'jobs.importFile': ['jobs.list', 'sources.list'],
  'runs.deliverAgain': ['runs.get', 'jobs.list'],
  'runs.stop': RUN_READS,
  'runs.resume': RUN_READS,
  'runs.decide': ['runs.rows', 'todo.list'],
  'settings.save': ['settings.get', 'todo.list'],
  'settings.saveKey': ['settings.get', 'todo.list'],
  'settings.backUp': ['settings.get', 'todo.list'],
  'settings.handOver': ['app.status', 'jobs.list'],
  'settings.cancelHandOver': ['app.status', 'jobs.list'],
  'todo.dismiss': ['jobs.list'],
  'sources.save': ['sources.list'],
  'sources.remove': ['sources.list'],
  'sources.setProcessedTo': ['sources.list'],
  'extractions.start': EXTRACTION_READS,
  'extractions.cancel': EXTRACTION_READS,
};

async function reread(names: CallName[]): Promise<void> {
  // Whatever changes how a job stands may change what is to do. Nothing waits for that list.
  if (names.includes('jobs.list')) void queryClient.invalidateQueries({ queryKey: ['todo.list'] });
  await Promise.all(names.map((name) => queryClient.invalidateQueries({ queryKey: [name] })));
}

export function rereadAfter(name: CallName): Promise<void> {
  return reread(OUTDATES[name] ?? []);
}

/** A change to rows replies with the review as it now stands, which saves counting every row again. */
export function showReview(id: string, review: Review): void {
  const queryKey = ['imports.review', { id }];
  const before = queryClient.getQueryData<Review>(queryKey);
  queryClient.setQueryData(queryKey, review);
  void reread(['imports.rows', 'imports.leavers']);
  // Leaving out a run's failed row, or bringing it back, counts for the run at once.
  if (before?.counts.leftOut !== review.counts.leftOut) void reread(RUN_READS);
}

function showExtraction(extraction: Extraction): void {
  queryClient.setQueryData(['extractions.get', { id: extraction.id }], extraction);
  if (extraction.status !== 'running') void reread(EXTRACTION_READS);
}

function showJobRun(lastRun: JobRun): void {
  queryClient.setQueryData<Job[]>(['jobs.list', {}], (jobs) =>
    jobs?.map((job) => (job.id === lastRun.jobId ? { ...job, lastRun } : job)),
  );
  // Its next time has moved on too.
  if (lastRun.status !== 'running') void reread(['jobs.list']);
}

/** Keeps every run on screen in step with the engine's events. */
export function followRuns(): void {
  const lastSeen = new Map<string, Run>();
  host.subscribe((event) => {
    if (event.type === 'extraction') showExtraction(event.extraction);
    if (event.type === 'job') showJobRun(event.run);
    if (event.type !== 'run') return;
    const { run } = event;
    const before = lastSeen.get(run.id);
    lastSeen.set(run.id, run);
    queryClient.setQueryData(['runs.get', { id: run.id }], run);
    if (before?.status !== run.status) void reread([...RUN_READS, ...HISTORY_READS]);
    else if (before.counts.failed !== run.counts.failed) void reread(['runs.rows']);
  });
}
