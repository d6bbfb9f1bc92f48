import { CAUSES } from '../contract/causes.ts';
import type { JobSettings } from '../contract/jobs.ts';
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
  { causes = [], what, detail, failingSince, startedAt }: Partial<StoredAttempt>,
  subjects: Record<string, string>,
): Pick<StoredAttempt, 'cause' | 'remedy' | 'explanation' | 'isPassing'> {
  const hours = (Date.parse(startedAt ?? '') - Date.parse(failingSince ?? '')) / 3_600_000;
  const [first, ...others] = causes.map((code) => CAUSES[code]);
  if (!first) return { cause: null, remedy: null, explanation: [], isPassing: false };
  const isPassing = first.isPassing === true && !(hours >= PATIENCE_HOURS);
  const named = (text: string) => text.replace(/\{(\w+)\}/g, (whole, name) => subjects[name] ?? whole);
  const waiting = `This usually clears up by itself, so wait. If the problem is still there tomorrow, ${first.remedy.replace(/^\w/, (letter) => letter.toLowerCase())}`;
  const told = [
    {
      what: [named(what ?? first.what), detail].filter(Boolean).join(' '),
      remedy: isPassing ? waiting : first.remedy,
    },
    ...others.map((cause) => ({ what: named(cause.what), remedy: cause.remedy })),
  ];
  return {
    cause: told.map((one) => one.what).join(' '),
    remedy: told.map((one) => one.remedy).join(' '),
    explanation: told.flatMap((one) => [one.what, one.remedy]),
    isPassing,
  };
}
