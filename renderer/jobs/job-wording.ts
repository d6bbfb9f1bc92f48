import type { JobInput, JobRun } from '../../core/contract/jobs.ts';
import type { Source } from '../../core/contract/sources.ts';
import type { Place } from '../shell/place.ts';

export const JOB_LOOKS: Record<JobRun['status'], { label: string; color: string }> = {
  running: { label: 'Running', color: 'teal' },
  finished: { label: 'Finished', color: 'teal' },
  attention: { label: 'Needs a look', color: 'orange' },
  waiting: { label: 'Waiting for you', color: 'orange' },
  stopped: { label: 'Stopped', color: 'red' },
  untried: { label: 'Not run again yet', color: 'gray' },
};

export const TRIGGER_WORDS: Record<JobRun['trigger'], string> = {
  schedule: 'on schedule',
  person: 'on request',
};

/** Whether an attempt is waiting for a password or token that Muster does not have. */
export function lacksSecret(run: JobRun | null): boolean {
  return run?.status === 'waiting' && ['sourceSecret', 'needsSecret'].includes(run.causes?.[0] ?? '');
}

export function describeInput(input: JobInput, sources: Source[] | undefined): string {
  if (input.kind === 'dropped') return 'The file that you drop';
  if (input.kind === 'file') return input.path ?? 'A file, not yet chosen';
  if (input.kind === 'folder') {
    const named = input.nameContains && ` with “${input.nameContains}” in its name`;
    return `The newest spreadsheet${named} in ${input.path ?? 'a folder, not yet chosen'}`;
  }
  const name = sources?.find(({ id }) => id === input.sourceId)?.connector.name ?? 'its source';
  return input.kind === 'table' ? `The ${input.table} table of ${name}` : `Runs ${name}, and imports nothing`;
}

/** A job's run, which opens on any rejected rows, or the job itself if it sent nothing. */
export function placeOfOutcome(jobId: string, runId: string | null): Place {
  return runId ? { screen: 'run', id: runId } : { screen: 'home', show: jobId };
}
