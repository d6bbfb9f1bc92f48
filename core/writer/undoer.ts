import { type Overwrite, type Reversal, reverse } from '../carers/plan/undo.ts';
import { asShown, changesTo, externalIdOf, type ShownCarer } from '../carers/shown-carer.ts';
import { archivedStatuses, FIELD_NAMES, fieldEntries } from '../contract/fields.ts';
import type { UndoPreview, UndoRow } from '../contract/history.ts';
import { refuse } from '../contract/result.ts';
import { OUTCOMES, type Run } from '../contract/runs.ts';
import { readLists, refuseHalted } from '../onetouch/account-lists.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { lookUpEach, readRoster } from '../onetouch/roster-reading.ts';
import { type NewRow, type StoredRow, textOf } from '../store/row-store.ts';
import type { StoredRun } from '../store/run-store.ts';
import { newId } from '../system/ids.ts';
import type { WriterServices } from './active-run.ts';
import { describeLeft } from './survey.ts';
import type { Writer } from './writer.ts';

/** Past this many carers the preview goes by the carer list alone, to stay quick. */
const MAX_PREVIEW_LOOKUPS = 40;
const MAX_PREVIEW_ROWS = 1000;

function overwriteOf({ values, replaced }: StoredRow): Overwrite {
  return { wrote: values, replaced: replaced ?? {} };
}

/** Puts back what a run replaced, as a run of its own. */
export class Undoer {
  readonly #writer: Writer;
  readonly #services: WriterServices;
  readonly #closing: AbortSignal;

  constructor(writer: Writer, services: WriterServices, closing: AbortSignal) {
    this.#writer = writer;
    this.#services = services;
    this.#closing = closing;
  }

  async preview(id: string): Promise<UndoPreview> {
    const { run, updated, created, notes } = this.#effectsOf(id);
    const read = async (oneTouch: OneTouch) => ({
      lists: (await readLists(oneTouch, ['status'], this.#closing)).lists,
      carers: await this.#readCarers(oneTouch, updated),
    });
    const { lists, carers } = await this.#services.connections.use(
      run.connectionId,
      read,
      run.setup.requestsPerSecond,
    );

    const rows = updated.flatMap((row): UndoRow | [] => {
      const { restore, left } = reverse(
        overwriteOf(row),
        carers.get(row.externalId)?.fields ?? {},
        false,
        run.setup.lists,
      );
      const written = Object.fromEntries(
        fieldEntries(row.values).map(([field, value]) => [field, asShown(value)]),
      );
      const restores = changesTo(written, restore, run.setup.lists);
      return restores.length + left.length > 0
        ? { row: row.number, externalId: row.externalId, name: row.name, restores, left }
        : [];
    });
    const counts = {
      carers: rows.filter(({ restores }) => restores.length > 0).length,
      restores: rows.flatMap(({ restores }) => restores).length,
      left: rows.flatMap(({ left }) => left).length,
      created: created.length,
    };
    return {
      rows: rows.slice(0, MAX_PREVIEW_ROWS),
      counts,
      archivedStatuses: archivedStatuses(lists),
      notes,
    };
  }

  async start(id: string, archiveStatusId: number | undefined): Promise<Run> {
    const { run, updated, created, notes } = this.#effectsOf(id);
    const lists = { ...run.setup.lists };
    const archives: NewRow[] = [];
    if (archiveStatusId !== undefined) {
      const read = (oneTouch: OneTouch) => readLists(oneTouch, ['status'], this.#closing);
      lists.status = (
        await this.#services.connections.use(run.connectionId, read, run.setup.requestsPerSecond)
      ).lists.status;
      if (!archivedStatuses(lists).some((status) => status.id === archiveStatusId)) {
        refuse('invalid', 'That is not one of the account’s statuses for archived carers.');
      }
      archives.push(...created.map((row) => rowFor(row, { status: archiveStatusId })));
    }

    const rows = [
      ...updated.flatMap((row) => undoRow(row, reverse(overwriteOf(row), {}, false, lists))),
      ...archives,
    ];
    const setup = {
      ...run.setup,
      fields: FIELD_NAMES.filter((field) => rows.some((row) => textOf(row, field) !== '')),
      lists,
      // Every carer that can be put right should be, whatever happens to the others.
      maxErrors: -1,
      limit: undefined,
      resultPaths: {},
      targets: undefined,
      recipe: undefined,
    };
    const { fileName, connectionId } = run;
    const request = {
      id: newId(),
      operation: 'undo' as const,
      fileName,
      connectionId,
      fixes: null,
      undoes: id,
      setup,
      notes,
    };
    const undo = await this.#writer.start(request, [rows]);
    // What is left of the run should no longer be offered for carrying on.
    await this.#writer.stop(id, false);
    return undo;
  }

  #effectsOf(id: string): { run: StoredRun; updated: StoredRow[]; created: StoredRow[]; notes: string[] } {
    const run = this.#writer.stored(id);
    if (run.status === 'running') refuse('busy', 'Stop the run before undoing it.');
    this.#writer.refuseOtherAccount(run);
    const rows = this.#services.store.rows.withOutcome(id, OUTCOMES);
    return {
      run,
      // An update in doubt may have landed. If it did not, looking the carer up will find nothing to restore.
      updated: rows.filter(({ outcome, intent }) => outcome === 'updated' || intent === 'update'),
      created: rows.filter(({ outcome, oneTouchId }) => outcome === 'created' && oneTouchId),
      notes: rows
        .filter(({ intent }) => intent === 'create')
        .map(
          ({ number, externalId }) =>
            `The run may also have added row ${number}, staff ID ${externalId}, whom this undo leaves alone. Check in OneTouch.`,
        ),
    };
  }

  async #readCarers(oneTouch: OneTouch, rows: StoredRow[]): Promise<Map<string | undefined, ShownCarer>> {
    const keys = rows.map(({ externalId, oneTouchId }) => ({ externalId, id: oneTouchId ?? undefined }));
    const read = await (keys.length <= MAX_PREVIEW_LOOKUPS
      ? lookUpEach(oneTouch, keys, this.#closing)
      : readRoster(oneTouch, this.#closing));
    if ('kind' in read && read.kind === 'halted') refuseHalted(read);
    const carers = Array.isArray(read) ? read : (read.roster?.carers ?? []);
    return new Map(carers.map((carer) => [externalIdOf(carer), carer]));
  }
}

function rowFor(row: StoredRow, values: NewRow['values']): NewRow {
  return {
    number: row.number,
    values: { external_id: row.externalId, ...values },
    texts: { firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') },
    facts: { oneTouchId: row.oneTouchId ?? undefined },
    outcome: 'notSent',
  };
}

function undoRow(row: StoredRow, { restore, left }: Reversal): NewRow | [] {
  const undo = rowFor(row, restore);
  if (Object.keys(restore).length === 0)
    return left.length > 0 ? { ...undo, outcome: 'unchanged', message: describeLeft(left) } : [];
  const names = Object.entries(undo.texts).filter(([field]) => !(field in restore));
  return { ...undo, texts: Object.fromEntries(names), facts: { ...undo.facts, undoes: overwriteOf(row) } };
}
