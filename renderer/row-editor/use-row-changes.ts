import { useCallback, useState } from 'react';
import type { Field } from '../../core/contract/fields.ts';
import type { ReviewRow } from '../../core/contract/review.ts';
import { useAction } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';

/** Every change that a person can make to an import's rows. */
export interface RowChanges {
  /** Goes up once a change is stored. One edit can alter other rows' problems, so all are read again. */
  revision: number;
  edit(row: number, field: Field, text: string): void;
  /** Says that a rejected or shifted row is right as it is. */
  accept(row: number): void;
  /** Leaves a row out, or brings it back. */
  toggle(row: ReviewRow): void;
}

export function useRowChanges(id: string): RowChanges {
  const [revision, setRevision] = useState(0);
  const { mutate: edit } = useAction('imports.edit', { queue: id, onError: announceFailure });
  const { mutate: leaveOut } = useAction('imports.leaveOut', { queue: id, onError: announceFailure });
  const { mutate: accept } = useAction('imports.accept', { queue: id, onError: announceFailure });
  const onSettled = useCallback(() => setRevision((before) => before + 1), []);
  return {
    revision,
    edit: (row, field, text) => edit({ id, cells: [{ row, field, text }] }, { onSettled }),
    accept: (row) => accept({ id, rows: [row] }, { onSettled }),
    toggle: useCallback(
      ({ row, leftOut }) => leaveOut({ id, rows: [row], leftOut: !leftOut }, { onSettled }),
      [id, leaveOut, onSettled],
    ),
  };
}
