import type { Connection } from '../contract/connections.ts';
import { LISTED_FIELDS, type ListedField } from '../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary } from '../contract/imports.ts';
import { finderOf } from '../contract/mapping.ts';
import type { Answer } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import type { RowChoice } from '../contract/review.ts';
import { isWordField } from '../input/checks/word-forms.ts';
import { mayBeProtected } from '../input/sheets/protected-workbook.ts';
import { readLists, refuseHalted } from '../onetouch/account-lists.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { saveAnswer } from '../register/answers.ts';
import type { CarerReader } from '../register/carer-reader.ts';
import type { Erased } from '../register/history/eraser.ts';
import { dayOf } from '../register/people/leavings.ts';
import type { Register } from '../register/register.ts';
import type { OutgoingRow } from '../register/row-linker.ts';
import type { Deliveries } from '../runs/results/deliveries.ts';
import type { ResultPlaces } from '../runs/results/result-places.ts';
import type { Writer } from '../runs/writer.ts';
import type { Sources } from '../sources/sources.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { problemOf } from '../system/problems.ts';
import type { DraftTarget } from './draft/draft.ts';
import { type AccountReading, NO_ACCOUNT } from './draft/draft-account.ts';
import type { AddedFile } from './draft/draft-files.ts';
import type { FollowedJob } from './draft/draft-store.ts';
import type { Report } from './draft/opening.ts';
import type { Rejected, Retry } from './draft/rejected-rows.ts';
import { DraftThread } from './draft-thread.ts';
import type { DraftCalls, RowCalls } from './import-worker.ts';
import { readFinder } from './read-finder.ts';
import { findRetry, recordLeftOut, rejectedRows } from './resending.ts';

/** Few enough that storing them does not hold up another run's requests. */
const ROWS_STORED_AT_ONCE = 500;
/** The longest that an edit waits for OneTouch. */
const EDIT_LOOKUP_MS = 5000;

export interface ImportServices extends FolderServices {
  connections: Connections;
  register: Register;
  reader: CarerReader;
  writer: Writer;
  places: ResultPlaces;
  deliveries: Deliveries;
  sources: Sources;
  importsFolder: string;
}

export interface GivenFile {
  fileName: string;
  bytes: Uint8Array;
  password?: string;
}

/** Every plan needs the statuses too, to tell who is archived. */
function listsNeeded({ mapping }: ImportChoices): ListedField[] {
  return LISTED_FIELDS.filter(
    (field) => field === 'status' || mapping.some((mapped) => mapped.field === field),
  );
}

/** Whether a reading has all that these choices need. */
export function isReadFor({ tried, finder }: AccountReading, choices: ImportChoices): boolean {
  return listsNeeded(choices).every((field) => tried.includes(field)) && finder === finderOf(choices.mapping);
}

/** Decrypting takes a second, so the draft's thread does it. */
export async function unlocked(draft: DraftThread['calls'], bytes: Uint8Array, password?: string) {
  return mayBeProtected(bytes) ? draft.unlock(bytes, password) : bytes;
}

function loginStamp({ id, baseUrl, username, routes }: Connection): string {
  return JSON.stringify([id, baseUrl, username, routes]);
}

/** An import that is in use. Its rows are in a thread, which it keeps up to date with the account. */
export class OpenImport {
  readonly summary: ImportSummary;
  readonly report: Report = (activity, fraction) => {
    const { id: importId, fileName } = this.summary;
    this.#services.emit({ type: 'work', work: { importId, fileName, activity, fraction } });
  };
  readonly thread = new DraftThread(this.report);
  /** For calls that neither depend on the account nor change which account it is. */
  readonly draft = this.thread.calls;
  /** Nothing else may be asked of the import until this has resolved. */
  readonly begun: Promise<void>;
  readonly #services: ImportServices;
  #comparing: AbortController | null = null;
  #target: DraftTarget = { connectionId: null, failedRows: new Map() };
  /** Stands for the login and the account's revision that the draft last had. Null if it must be told afresh. */
  #pushed: string | null = '';

  /** `begin` makes the thread's first call, which gives it its rows. */
  constructor(
    summary: ImportSummary,
    services: ImportServices,
    begin: (draft: DraftThread['calls']) => Promise<DraftTarget>,
  ) {
    this.summary = summary;
    this.#services = services;
    this.begun = begin(this.draft).then((target) => this.#aimAt(target));
  }

  async view(): Promise<Import> {
    const connection = await this.#syncAccount();
    return { ...(await this.draft.view()), ...this.summary, connectionId: connection?.id ?? null };
  }

  /** Shows or changes the rows. */
  async rows<Name extends RowCalls>(name: Name, ...args: Parameters<DraftCalls[Name]>) {
    await this.#syncAccount();
    const answer = await this.draft.$call(name, ...args);
    if (this.summary.fixes && ['leaveOut', 'undo', 'redo'].includes(name)) {
      const { store, clock } = this.#services;
      recordLeftOut(this.#rejected().retry, await this.draft.leftOutRows(), store, clock.now());
    }
    return answer;
  }

  /** After an edit, looks up whoever the edited rows may now be about. Returns whether there was anybody. */
  async lookUpEdited(): Promise<boolean> {
    const { connections, reader } = this.#services;
    const toLookUp = await this.draft.toLookUp();
    const list = toLookUp && (await this.draft.reading())?.carers;
    if (!toLookUp || !list) return false;
    const signal = AbortSignal.timeout(EDIT_LOOKUP_MS);
    const seek = (oneTouch: OneTouch) => {
      // "Not found" is believed only once a lookup has found somebody who is there.
      oneTouch.knowOf(toLookUp.present);
      return reader.seek(oneTouch, signal, toLookUp.wanted, list.showsExternalIds ? list : null);
    };
    // The edit has been saved, and must not be reported as failed. Sending looks for these carers again.
    await connections.use((await this.#connection()).id, seek).catch(problemOf);
    return true;
  }

  /** The identifying details of each row that has no errors, except rows with one of these staff IDs. */
  async identities(except?: Set<string>) {
    await this.#syncAccount();
    return this.draft.identities(except);
  }

  async choose(choices: Partial<ImportChoices>): Promise<Import> {
    this.#aimAt(await this.draft.choose(choices));
    return this.view();
  }

  async addFile({ bytes, password, ...file }: AddedFile & GivenFile): Promise<Import> {
    this.#aimAt(await this.draft.addFile(await unlocked(this.draft, bytes, password), file));
    return this.view();
  }

  async useJob(job: FollowedJob | null, isUnattended = false): Promise<void> {
    this.#aimAt(await this.draft.useJob(job, isUnattended));
  }

  async account(): Promise<{ connectionId: string; accountId: number }> {
    const connection = await this.#connection();
    return { connectionId: connection.id, accountId: this.#accountOf(connection) };
  }

  /** A resume, or a later run, may have changed which rows there are to fix. */
  async refreshRejected(): Promise<void> {
    this.#aimAt(await this.draft.useRejected(this.#rejected()));
  }

  async decide(rows: RowChoice, answer: Answer): Promise<void> {
    const { store, clock } = this.#services;
    const { accountId } = await this.account();
    const asked = await this.draft.askedRows(rows);
    store.together(() => {
      for (const row of asked) saveAnswer(store, accountId, row, answer, clock.now());
    });
  }

  /** Maps a column such as "Department" whose values are the account's locations, areas, positions or statuses. */
  async mapByValues(requestsPerSecond: number, signal = this.thread.ended): Promise<void> {
    const { id } = await this.#connection();
    const fields = await this.draft.listsToMapBy();
    if (fields.length === 0) return;
    const read = (oneTouch: OneTouch) => readLists(oneTouch, fields, signal, fields);
    await this.draft.mapByValues((await this.#services.connections.use(id, read, requestsPerSecond)).lists);
  }

  /** Reads the account's lists and carers, after which every row has a plan. */
  async plan(
    requestsPerSecond: number,
    isPreview: boolean,
    signal = this.thread.ended,
  ): Promise<AccountReading> {
    const { connections, reader, store } = this.#services;
    await this.mapByValues(requestsPerSecond, signal);
    const connection = await this.#connection();
    const choices = await this.draft.choices();
    const tried = listsNeeded(choices);
    const onlyWanted = tried.filter((field) => !choices.mapping.some((mapped) => mapped.field === field));

    const read = async (oneTouch: OneTouch): Promise<AccountReading> => {
      const { lists, notes } = await readLists(oneTouch, tried, signal, onlyWanted);
      // A login's first list can show it to be a known account's, whose corrections change who the rows are about.
      const finder = finderOf(choices.mapping);
      const carers = await reader.readList(oneTouch, signal, async (settled) => {
        const rows = await this.identities(settled);
        return { operation: choices.operation, rows, concernsAll: finder !== 'external_id' };
      });
      if (carers.kind === 'halted') refuseHalted(carers);
      if (carers.note) notes.push(carers.note);
      const accountId = this.#accountOf(connection);
      store.accounts.saveLists(accountId, lists);
      if (finder !== 'external_id') {
        const onProgress = (fraction: number) => this.report('readingCarers', fraction);
        const means = { reader, oneTouch, signal, onProgress };
        notes.push(...(await readFinder(finder, carers, store.register.of(accountId), means)));
      }
      const reading = {
        login: loginStamp(connection),
        tried,
        finder,
        lists,
        notes,
        carers: { ...carers, isPreview },
      };
      await this.#syncAccount(reading);
      const hasWords = choices.mapping.some(({ field }) => isWordField(field));
      if (hasWords && (await this.rows('values')).some(({ state }) => state === 'unfamiliar'))
        await reader.sampleRecords(oneTouch, signal);
      return reading;
    };
    return connections.use(connection.id, read, requestsPerSecond);
  }

  /** Looks up the carers whom the plan knows only in part, or all those that a comparison has `unread`. */
  async compare(
    requestsPerSecond: number,
    outer = this.thread.ended,
    who: 'toCompare' | 'unread' = 'toCompare',
  ): Promise<void> {
    const { connections, reader } = this.#services;
    const { id } = await this.#connection();
    const keys = await this.draft[who]();
    if (keys.length === 0) return;
    if (this.#comparing) refuse('busy', 'These carers are already being compared.');
    this.#comparing = new AbortController();
    const signal = AbortSignal.any([this.#comparing.signal, outer]);
    const report = (done: number) => this.report('comparing', done / keys.length);
    try {
      report(0);
      const halted = await connections.use(
        id,
        (oneTouch) => reader.lookUpEach(oneTouch, keys, signal, report),
        requestsPerSecond,
      );
      if (halted) refuseHalted(halted);
    } finally {
      this.#comparing = null;
    }
  }

  /** Returns whether there was any comparing to stop. */
  stopComparing(): boolean {
    this.#comparing?.abort();
    return this.#comparing !== null;
  }

  /** The draft must not be used afterwards. */
  async erase(person: Erased): Promise<void> {
    const connection = await this.#syncAccount();
    const isTheirAccount = !connection || this.#accountOf(connection) === person.accountId;
    await this.draft.erase(person, isTheirAccount);
  }

  async *outgoingRows(): AsyncIterable<OutgoingRow[]> {
    for (let offset = 0; ; offset += ROWS_STORED_AT_ONCE) {
      const rows = await this.draft.outgoingRows(offset, ROWS_STORED_AT_ONCE);
      if (!rows) break;
      yield rows;
    }
    yield await this.draft.archivingRows();
  }

  /** A failed-rows file begins with its run's operation, so that the rows of an update add nobody. */
  async followFailedRun(): Promise<void> {
    const { rows, runs } = this.#services.store;
    const [first] = this.#target.failedRows.values();
    const operation = runs.find(rows.withId(first?.id ?? '')?.runId ?? '')?.operation;
    if (operation && operation !== 'undo') await this.choose({ operation });
  }

  /** The failed rows that these are another try at, as they stand now. */
  retry(accountId: number): Retry | null {
    if (this.summary.fixes) return this.#rejected().retry;
    return findRetry(this.#target.failedRows, accountId, this.#services.store);
  }

  #rejected(): Rejected {
    return rejectedRows(this.summary.fixes ?? '', this.#services);
  }

  #aimAt(target: DraftTarget): void {
    // Another sheet or heading row may have been chosen, and the earlier tries go by row number.
    if (target.failedRows.size + this.#target.failedRows.size > 0) this.#pushed = null;
    this.#target = target;
  }

  /** Gives the draft its account, if the login, the register or the day has changed since it last had them. */
  async #syncAccount(reading?: AccountReading): Promise<Connection | undefined> {
    const { store, connections, register, clock } = this.#services;
    const connection = connections.list().find(({ id }) => id === this.#target.connectionId);
    const account = connection && store.accounts.behind(connections.loginKey(connection.id));
    const login = connection && {
      login: loginStamp(connection),
      key: connection.key,
      today: dayOf(clock.now()),
    };
    const stamp = login ? JSON.stringify([login, account?.id, account?.revision]) : '';
    if (stamp !== this.#pushed) {
      const retry = account ? findRetry(this.#target.failedRows, account.id, store) : null;
      const stored = { ...NO_ACCOUNT, ...login, ...(account && register.packed(account.id)), retry };
      this.#pushed = stamp;
      await this.draft.useAccount(stored, reading);
    } else if (reading) await this.draft.useAccount(null, reading);
    return connection;
  }

  async #connection(): Promise<Connection> {
    return (await this.#syncAccount()) ?? refuse('invalid', 'Choose the OneTouch account first.');
  }

  #accountOf({ id }: Connection): number {
    const { connections, register } = this.#services;
    return register.accountOf(connections.loginKey(id));
  }
}
