import { useMutation } from '@tanstack/react-query';
import { useMemo, useReducer } from 'react';
import type { Field } from '../../../core/contract/fields.ts';
import { MAX_ADDED_ROWS } from '../../../core/contract/imports.ts';
import type { Answer } from '../../../core/contract/plan.ts';
import type { GroupFix, Replacement, Review, RowChoice, RowFilter } from '../../../core/contract/review.ts';
import { showReview } from '../../shell/engine/cache.ts';
import { ask } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';

/** Every change that a person can make to an import's rows. Each but a decision is one step to undo. */
export interface RowChanges {
  edit(row: number, field: Field, text: string): void;
  paste(block: { text: string; filter: RowFilter; firstRow: number; fields: Field[] }): void;
  fixGroup(group: string, fix: GroupFix): void;
  replace(replacement: Replacement): void;
  /** Says that rows, or their cells in one field, are right as they are. */
  accept(rows: RowChoice, field: Field | null): void;
  /** Adds empty rows at the end. It is no step to undo, since those that stay empty are ignored. */
  addRows(count: number, onAdded: () => void): void;
  leaveOut(rows: RowChoice, leftOut: boolean): void;
  /** Goes back to the file's own text, in one field or in all. */
  dropCorrections(rows: RowChoice, field?: Field): void;
  decide(rows: number[] | Partial<RowFilter>, answer: Answer): void;
  undo(): void;
  redo(): void;
}

async function addRows(id: string, count: number): Promise<Review> {
  const { addedRows } = await ask('imports.get', { id });
  await ask('imports.choose', { id, choices: { addedRows: Math.min(addedRows + count, MAX_ADDED_ROWS) } });
  return ask('imports.review', { id });
}

/** `revision` goes up once a change is stored. One edit can alter other rows' problems, so all are read again. */
export function useRowChanges(id: string): { changes: RowChanges; revision: number; revise(): void } {
  const [revision, revise] = useReducer((before: number) => before + 1, 0);
  const { mutate } = useMutation({
    scope: { id },
    mutationFn: (change: () => Promise<Review>) => change(),
    onSuccess: (review) => showReview(id, review),
    onError: announceFailure,
    onSettled: () => revise(),
  });
  const changes = useMemo<RowChanges>(
    () => ({
      edit: (row, field, text) => mutate(() => ask('imports.edit', { id, cells: [{ row, field, text }] })),
      paste: (block) => mutate(() => ask('imports.paste', { id, ...block })),
      fixGroup: (group, fix) => mutate(() => ask('imports.fixGroup', { id, group, fix })),
      replace: (replacement) => mutate(() => ask('imports.replace', { id, ...replacement })),
      accept: (rows, field) => mutate(() => ask('imports.accept', { id, rows, field })),
      addRows: (count, onAdded) => mutate(() => addRows(id, count), { onSuccess: onAdded }),
      leaveOut: (rows, leftOut) => mutate(() => ask('imports.leaveOut', { id, rows, leftOut })),
      dropCorrections: (rows, field) => mutate(() => ask('imports.dropCorrections', { id, rows, field })),
      decide: (rows, answer) => mutate(() => ask('imports.decide', { id, rows, ...answer })),
      undo: () => mutate(() => ask('imports.undo', { id })),
      redo: () => mutate(() => ask('imports.redo', { id })),
    }),
    [id, mutate],
  );
  return { changes, revision, revise };
}
