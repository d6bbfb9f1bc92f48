import { parse } from 'node:path';
import type { Handlers } from '../contract/index.ts';
import type { reviewCalls } from '../contract/review.ts';
import type { DraftThread } from './draft-thread.ts';
import type { Imports } from './imports.ts';

export function reviewHandlers(imports: Imports): Handlers<typeof reviewCalls> {
  const draft =
    (id: string): DraftThread['call'] =>
    async (name, ...args) => {
      const opened = await imports.get(id);
      await opened.aim();
      return opened.thread.call(name, ...args);
    };

  return {
    'imports.review': ({ id }) => draft(id)('review'),
    'imports.rows': ({ id, filter, offset, limit }) => draft(id)('page', filter, offset, limit),
    'imports.distinct': ({ id, subject }) => draft(id)('distinct', subject),
    'imports.edit': ({ id, cells }) => draft(id)('edit', cells),
    'imports.paste': ({ id, text, filter, firstRow, fields }) =>
      draft(id)('paste', text, filter, firstRow, fields),
    'imports.fixGroup': ({ id, group, fix }) => draft(id)('fixGroup', group, fix),
    'imports.countMatches': ({ id, ...replacement }) => draft(id)('countMatches', replacement),
    'imports.replace': ({ id, ...replacement }) => draft(id)('replace', replacement),
    'imports.leaveOut': ({ id, rows, leftOut }) => draft(id)('leaveOut', rows, leftOut),
    'imports.accept': ({ id, rows }) => draft(id)('accept', rows),
    'imports.decide': async ({ id, rows, decision }) => {
      await (await imports.get(id)).decide(rows, decision);
      return draft(id)('review');
    },
    'imports.leavers': ({ id }) => draft(id)('leavers'),
    'imports.undo': ({ id }) => draft(id)('undo'),
    'imports.redo': ({ id }) => draft(id)('redo'),
    'imports.correctedSheet': async ({ id }) => ({
      name: `${parse((await imports.get(id)).summary.fileName).name} (corrected).xlsx`,
      bytes: await draft(id)('correctedSheet'),
    }),
  };
}
