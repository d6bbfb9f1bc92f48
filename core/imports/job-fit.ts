import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { staffIdKey } from '../input/checks/formats.ts';
import { nameWords } from '../register/people/matching/profile.ts';
import type { FollowedJob } from './draft/draft-store.ts';

/** How well a file's people fit a job whose headings it has. */
export const FIT = { headingsOnly: 0, nothingAgainst: 1, samePeople: 2 };

/** `rows` are the file's staff IDs and names as the job would read them, and `given` are the job's own people. */
export function fitOf(
  rows: [string, string][],
  given: Map<string, string>,
  { recipe, target }: FollowedJob,
): number {
  const wordsOf = (name: string) => nameWords(name).split(' ');
  // Excel drops the leading zeros of a CSV file's staff IDs.
  const nameOf = new Map([...given].map(([staffId, name]) => [staffIdKey(staffId ?? ''), name]));
  const known = rows.filter(([staffId]) => nameOf.has(staffIdKey(staffId)));
  const same = known.filter(([staffId, name]) => {
    const theirs = wordsOf(given.get(staffId) ?? nameOf.get(staffIdKey(staffId)) ?? '');
    return name === '' || wordsOf(name).some((word) => theirs.includes(word));
  }).length;
  // Another agency's works numbers start from 1 too, and a few rows out of a complete list are not its next file.
  const isExtract = target.isCompleteList && rows.length * 2 < Math.min(recipe.rowCount ?? 0, given.size);
  if (same * 2 < known.length || isExtract) return FIT.headingsOnly;
  if (same > 0 && same * 2 >= Math.min(rows.length, given.size)) return FIT.samePeople;
  return given.size === 0 || recipe.hasNewPeople ? FIT.nothingAgainst : FIT.headingsOnly;
}

/** The jobs that fit best. A file that was first tried on the practice account belongs to its live job. */
export function likeliestJobs<Fitting extends { job: FollowedJob; fit: number }>(fits: Fitting[]): Fitting[] {
  const rankOf = ({ job, fit }: Fitting) =>
    fit * 2 + Number(job.target.connectionId !== PRACTICE_CONNECTION_ID);
  const best = Math.max(...fits.map(rankOf));
  return fits.filter((one) => rankOf(one) === best || best < FIT.nothingAgainst * 2);
}

/** "Payroll" for payroll-wk3.csv: a file's name without what changes from one file to the next. */
export function jobNameFor(fileName: string): string {
  const changing =
    /\d|^(w[ekcb]?|week|wc|final|copy|v|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|\w+(uary|mber)|march|april|august|october)$/i;
  const words = fileName
    .replace(/\.\w{2,4}$/, '')
    .split(/[\s_.()-]+/)
    .map((word) => word.replace(/(?<=\p{L}{5})\d+$/u, ''));
  const name =
    words
      .filter((word) => word && !changing.test(word))
      .join(' ')
      .slice(0, 90) || 'Staff list';
  return name.charAt(0).toUpperCase() + name.slice(1);
}
