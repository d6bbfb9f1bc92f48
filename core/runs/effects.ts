import { combined, type Overwrite } from '../plan/undo.ts';
import { type StoredRun, scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { type StoredRow, writtenValues } from '../store/stored-row.ts';

/** What a run did to one carer, in however many rows. */
export interface Effect {
  /** The first of those rows. */
  row: StoredRow;
  carerKey: number;
  /** Null for a carer whom it added. */
  overwrite: Overwrite | null;
}

/** An update in doubt may have landed, so it counts. If it did not, there will be nothing to restore. */
export function effectsOf(run: StoredRun, store: Store): Effect[] {
  const effects = new Map<number, Effect>();
  for (const row of store.rows.writes(scopeOf(run))) {
    if (row.intent === 'create') continue;
    const who = row.match?.kind === 'carer' ? row.match.key : row.carerKey;
    const earlier = effects.get(who);
    const overwrite =
      row.outcome === 'created' ? null : { wrote: writtenValues(row), replaced: row.replaced ?? {} };
    if (!earlier) effects.set(who, { row, carerKey: who, overwrite });
    else if (earlier.overwrite && overwrite) earlier.overwrite = combined(earlier.overwrite, overwrite);
  }
  return [...effects.values()].sort((one, other) => one.row.firstRunNumber - other.row.firstRunNumber);
}

export function notesOnDoubts(run: StoredRun, store: Store): string[] {
  return store.rows
    .withOutcome(scopeOf(run), ['notSent', 'failed', 'held'])
    .filter(({ intent }) => intent === 'create')
    .map(
      ({ firstRunNumber, externalId }) =>
        `The run may also have added row ${firstRunNumber}, staff ID ${externalId}, whom this undo leaves alone. Check in OneTouch.`,
    );
}
