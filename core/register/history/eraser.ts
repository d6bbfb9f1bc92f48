import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Field } from '../../contract/fields.ts';
import type { Erasure } from '../../contract/history.ts';
import { refuse } from '../../contract/result.ts';
import type { ResultKind } from '../../contract/runs.ts';
import { counted } from '../../contract/words.ts';
import { copiesSetAside } from '../../store/data-folder.ts';
import { deleteUpgradeCopies } from '../../store/history-file.ts';
import type { StoredCarer } from '../../store/register-store.ts';
import type { StoredRun } from '../../store/run-store.ts';
import type { Store } from '../../store/store.ts';
import { inputOf, isWritten, type StoredRow, textOf } from '../../store/stored-row.ts';
import { scrub } from '../../system/sqlite.ts';
import { type Carer, identityOf, isOnlyInRows } from '../people/carer.ts';
import { isOnlyDetailOf } from '../people/likeness.ts';

/** With a whole name, any of these says that a row is one person's. */
const DETAILS: Field[] = [
  'external_id',
  'ni_number',
  'pps',
  'primary_email',
  'phone_mobile',
  'bank_account_number',
];

/** A person to be taken out of unfinished imports. */
export interface Erased {
  carer: Carer;
  accountId: number;
  /** Their account's register, which says whose a mapped row is. */
  register: Carer[];
  /** Empty unless they are in OneTouch under one. */
  staffId: string;
  /** Each first name and surname that they have gone by. */
  names: [string, string][];
  /** Staff IDs, numbers and addresses that they have had. */
  details: string[];
  /** Their rows in runs. */
  rows: { firstRunId: string; firstRunNumber: number }[];
}

/** What an erasure needs from the runs, the unfinished imports and the sources. */
interface Writer {
  stored(id: string): StoredRun;
  running(): StoredRun[];
}
interface Imports {
  discardFixesOf(runIds: string[]): Promise<void>;
  erase(person: Erased): Promise<void>;
}
interface Sources {
  all(): { id: string; connector: { name: string } }[];
  hasTables(id: string): boolean;
}

/** Erases runs and people so that their bytes are gone, and says what it could not reach. */
export class Eraser {
  readonly #home: string;
  readonly #store: Store;
  readonly #writer: Writer;
  readonly #imports: Imports;
  readonly #sources: Sources;

  constructor(home: string, store: Store, writer: Writer, imports: Imports, sources: Sources) {
    this.#home = home;
    this.#store = store;
    this.#writer = writer;
    this.#imports = imports;
    this.#sources = sources;
  }

  async eraseRun(id: string, forgetCarers: boolean): Promise<Erasure> {
    const { runs, rows, register, attempts } = this.#store;
    const erased = this.#withRetriesAndUndos(this.#writer.stored(id).firstRunId);
    this.#refuseWhileSending();
    await this.#imports.discardFixesOf(erased.map((run) => run.id));
    const keys = erased.flatMap((run) => rows.carerKeys(run.id));
    const elsewhere = this.#erase(() => {
      for (const run of erased) {
        runs.remove(run.id);
        attempts.forgetRun(run.id);
      }
      if (forgetCarers) for (const carer of register.withoutRows(keys)) this.#forget(carer, []);
      register.prune();
    });
    const kept = [...new Set(keys)].filter((key) => register.find(key)).length;
    const remembered =
      `Muster still remembers ${counted(kept, 'carer')} from this run, with what it last sent them, ` +
      'so that the next import is right. Each can be erased from their page in Carers.';
    const copies = erased.flatMap((run) => copiesOf(run, ['failed', 'written']));
    return { elsewhere: [...new Set([...copies, ...elsewhere, ...(kept > 0 ? [remembered] : [])])] };
  }

  async eraseCarer(carer: StoredCarer): Promise<Erasure> {
    const { runs, rows, register } = this.#store;
    this.#refuseWhileSending();
    const strays = register
      .of(carer.accountId)
      .filter(
        (one) => one.key !== carer.key && isOnlyInRows(one) && isOnlyDetailOf(one.claimed, identityOf(carer)),
      );
    const theirs = [carer, ...strays].flatMap(({ key }) => rows.about(key));
    await this.#imports.erase(this.#describe(carer, theirs));
    let lookalikes: StoredRow[] = [];
    const elsewhere = this.#erase(() => {
      for (const { key } of strays) register.remove(key);
      lookalikes = this.#forget(carer, theirs);
    });

    const copies = theirs.flatMap((row) => {
      // A row that is waiting to be tried again was among the failed when its files were written.
      const kinds: ResultKind[] = isWritten(row)
        ? ['written']
        : row.exchange || row.outcome === 'failed'
          ? ['failed']
          : [];
      return runs.partsOf({ id: row.firstRunId, withRetries: true }).flatMap((run) => copiesOf(run, kinds));
    });
    // A look-alike may be somebody else, so only a person can say that it should go.
    const kept = lookalikes.map(
      ({ externalId, runId }) =>
        `Staff ID ${externalId} in ${runs.find(runId)?.fileName} looked like this carer. If it is the same person, erase it too.`,
    );
    const tables = this.#sources
      .all()
      .filter(({ id }) => this.#sources.hasTables(id))
      .map(
        ({ connector }) =>
          `The tables of the source “${connector.name}” may hold this carer. Remove the source, or erase them where it reads from and run it in full.`,
      );
    return { elsewhere: [...new Set([...copies, ...elsewhere, ...kept, ...tables])] };
  }

  /** An undo holds the same details as the run that it undid. */
  #withRetriesAndUndos(firstRunId: string): StoredRun[] {
    const { runs } = this.#store;
    const undos = runs.undosOf(firstRunId).flatMap((undo) => this.#withRetriesAndUndos(undo.firstRunId));
    return [...runs.partsOf({ id: firstRunId, withRetries: true }), ...undos];
  }

  #describe(carer: StoredCarer, rows: StoredRow[]): Erased {
    const identity = identityOf(carer);
    const details = DETAILS.flatMap((field) => [
      identity[field],
      ...(carer.fields[field]?.given ?? []).map(({ text }) => text),
      ...rows.flatMap((row) => [textOf(row, field), inputOf(row, field)]),
    ]);
    const names = [
      identity,
      ...rows.map((row) => ({ firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') })),
    ];
    return {
      carer,
      accountId: carer.accountId,
      register: this.#store.register.of(carer.accountId),
      staffId: (carer.oneTouchId && identity.external_id) || '',
      names: names.map(({ firstname = '', lastname = '' }) => [firstname, lastname]),
      details: details.flatMap((detail) => detail || []),
      rows: rows.map(({ firstRunId, firstRunNumber }) => ({ firstRunId, firstRunNumber })),
    };
  }

  /** Returns other people's held rows that quoted them. */
  #forget(carer: StoredCarer, theirs: StoredRow[]): StoredRow[] {
    const { register, rows, decisions } = this.#store;
    const { key, accountId, oneTouchId } = carer;
    register.remove(key);
    const raised = theirs.flatMap(({ externalId, holds }) =>
      holds.map((hold) => ({ externalId, key: hold.key })),
    );
    decisions.save(accountId, raised, null);
    for (const staffId of new Set([
      identityOf(carer).external_id ?? '',
      ...theirs.map((row) => row.externalId),
    ])) {
      if (register.withStaffId(accountId, staffId).length === 0) decisions.forget(accountId, staffId);
    }
    return oneTouchId ? rows.eraseQuotes(accountId, oneTouchId) : [];
  }

  /** Rewriting the database would stall a run, and could take a row from under it. */
  #refuseWhileSending(): void {
    if (this.#writer.running().length > 0) refuse('busy', 'Wait for the run under way to end.');
  }

  #erase(remove: () => void): string[] {
    this.#store.together(() => {
      this.#refuseWhileSending();
      remove();
    });
    deleteUpgradeCopies(this.#home);
    scrub(this.#store.database);
    return [
      ...copiesSetAside(this.#home).map(
        (path) =>
          `The history that was set aside in ${path} cannot be edited. Delete it if it is not needed.`,
      ),
      ...this.#store.settings
        .all()
        // One whose folder is out of reach may well be there still.
        .backups.filter(({ path }) => existsSync(path) || !existsSync(dirname(path)))
        .map(
          ({ path, isDaily }) =>
            `The backup ${path} cannot be edited. ${isDaily ? 'Later daily backups will replace it, or you can delete it.' : 'Make a new one, then delete it.'}`,
        ),
    ];
  }
}

function copiesOf({ files, deliveries }: StoredRun, kinds: ResultKind[]): string[] {
  return [
    ...kinds.flatMap((kind) => (files[kind] ? `The result file ${files[kind]} is yours to delete.` : [])),
    ...deliveries
      .filter(({ kind, problem }) => kinds.includes(kind) && problem === null)
      .map(
        ({ path, destinationName }) => `The result file ${path} in “${destinationName}” is yours to delete.`,
      ),
  ];
}
