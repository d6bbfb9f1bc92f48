import { parse } from 'node:path';
import { FIELDS } from '../contract/fields.ts';
import { obstacle } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { Refusal, refuse } from '../contract/result.ts';
import type { Review, reviewCalls } from '../contract/review.ts';
import { counted } from '../contract/words.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import type { Imports } from './imports.ts';
import type { OpenImport } from './open-import.ts';

const LEAVER_FIELDS = ['external_id', 'firstname', 'lastname', 'location', 'status'] as const;

export function reviewHandlers(imports: Imports): Handlers<typeof reviewCalls> {
  const rowsOf =
    (id: string): OpenImport['rows'] =>
    async (name, ...args) =>
      (await imports.get(id)).rows(name, ...args);

  /** Replies to an edit once OneTouch has been asked about whoever the edited rows may now be. */
  async function edited(id: string, edit: (call: OpenImport['rows']) => Promise<Review>): Promise<Review> {
    const review = await edit(rowsOf(id));
    return (await (await imports.get(id)).lookUpEdited()) ? rowsOf(id)('review') : review;
  }

  const nameOf = async (id: string) => parse((await imports.get(id)).summary.fileName).name;

  return {
    'imports.review': ({ id }) => rowsOf(id)('review'),
    'imports.rows': ({ id, filter, offset, limit }) => rowsOf(id)('page', filter, offset, limit),
    'imports.distinct': ({ id, subject }) => rowsOf(id)('distinct', subject),
    'imports.edit': ({ id, cells }) => edited(id, (call) => call('edit', cells)),
    'imports.paste': ({ id, text, filter, firstRow, fields }) =>
      edited(id, (call) => call('paste', text, filter, firstRow, fields)),
    'imports.fixGroup': ({ id, group, fix }) => edited(id, (call) => call('fixGroup', group, fix)),
    'imports.previewReplace': ({ id, ...replacement }) => rowsOf(id)('previewReplace', replacement),
    'imports.replace': ({ id, ...replacement }) => edited(id, (call) => call('replace', replacement)),
    'imports.leaveOut': ({ id, rows, leftOut }) => edited(id, (call) => call('leaveOut', rows, leftOut)),
    'imports.dropCorrections': ({ id, rows, field }) =>
      edited(id, (call) => call('dropCorrections', rows, field)),
    'imports.compare': async ({ id, requestsPerSecond }) => {
      await (await imports.get(id)).compare(requestsPerSecond);
      const review = await rowsOf(id)('review');
      const left = review.plan?.toCompare;
      return left
        ? refuse('account', `${counted(left, 'carer')} could not be looked up in OneTouch. Try again later.`)
        : review;
    },
    'imports.comparison': async ({ id, requestsPerSecond }) => {
      const opened = await imports.get(id);
      const problem = obstacle(await opened.view());
      if (problem) throw new Refusal(problem);
      await opened.plan(requestsPerSecond, true);
      await opened.compare(requestsPerSecond, undefined, 'unread');
      return opened.rows('comparison');
    },
    'imports.comparisonFile': async ({ id, ...options }) =>
      rowsOf(id)('comparisonFile', `${await nameOf(id)} (comparison)`, options),
    'imports.accept': ({ id, rows, field }) => edited(id, (call) => call('accept', rows, field)),
    'imports.decide': async ({ id, rows, ...answer }) => {
      await (await imports.get(id)).decide(rows, answer);
      return rowsOf(id)('review');
    },
    'imports.leavers': ({ id }) => rowsOf(id)('leavers'),
    'imports.leaversFile': async ({ id }) => {
      const rows = (await rowsOf(id)('leavers')).map(({ texts, leftOn }) => [
        ...LEAVER_FIELDS.map((field) => texts[field] ?? ''),
        leftOn ?? '',
        leftOn ? 'Has a leaving date' : 'No longer in the list',
      ]);
      const headings = [...LEAVER_FIELDS.map((field) => FIELDS[field].label), 'Leaving date', 'Why'];
      return { name: 'Possible leavers.csv', bytes: writeCsv([headings, ...rows]) };
    },
    'imports.undo': ({ id }) => edited(id, (call) => call('undo')),
    'imports.redo': ({ id }) => edited(id, (call) => call('redo')),
    'imports.correctedSheet': async ({ id }) => ({
      name: `${await nameOf(id)} (corrected).xlsx`,
      bytes: await rowsOf(id)('correctedSheet'),
    }),
  };
}
