import { CAUSES } from '../contract/causes.ts';
import type { JobRun, JobSettings } from '../contract/jobs.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { JobServices } from './job-services.ts';

/** A passing failure that has lasted this long is no longer something to wait for. */
const PATIENCE_HOURS = 20;

/** What the table of causes calls {source}, {login} and {input}, for one job. */
export function subjectsOf({ input, connectionId }: JobSettings, { sources, connections }: JobServices) {
  const named = (name: string | undefined) => (name ? `“${name}”` : 'of the job');
  const source = named(
    'sourceId' in input ? sources.all().find(({ id }) => id === input.sourceId)?.connector.name : '',
  );
  return {
    source,
    login: named(connections.list().find(({ id }) => id === connectionId)?.name),
    input:
      'sourceId' in input
        ? `the source ${source}`
        : ('path' in input && input.path) || 'the path that the job was given',
  };
}

/** An attempt's causes in words: what happened, and whether to wait or what to do. */
export function causesInWords(
  { causes = [], detail, failingSince, startedAt }: Partial<StoredAttempt>,
  subjects: Record<string, string>,
): Pick<JobRun, 'cause' | 'remedy' | 'isPassing'> {
  const met = causes.map((code) => CAUSES[code]);
  const what = met.map((cause) => cause.what.replace(/\{(\w+)\}/g, (_, name) => subjects[name] ?? ''));
  const remedy = met.map((cause) => cause.remedy).join(' ');
  const hours = (Date.parse(startedAt ?? '') - Date.parse(failingSince ?? '')) / 3_600_000;
  const isPassing = met[0]?.isPassing === true && !(hours >= PATIENCE_HOURS);
  return {
    cause: [...what, ...(detail ? [detail] : [])].join(' ') || null,
    remedy: isPassing
      ? `This usually clears up by itself, so wait. If the problem is still there tomorrow, ${remedy.replace(/^\w/, (first) => first.toLowerCase())}`
      : remedy || null,
    isPassing,
  };
}
