import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { onTestFinished } from 'vitest';
import type { ConnectionSettings } from '../../core/contract/connections.ts';
import type { CarerValues, Field } from '../../core/contract/fields.ts';
import type { ImportChoices } from '../../core/contract/imports.ts';
import type { CallInput, CallName, EngineEvent } from '../../core/contract/index.ts';
import type { Allowance } from '../../core/contract/plan.ts';
import { unwrap } from '../../core/contract/result.ts';
import type { CellEdit } from '../../core/contract/review.ts';
import {
  type Operation,
  OUTCOMES,
  type Run,
  type RunOptions,
  runOptionsSchema,
} from '../../core/contract/runs.ts';
import { createEngine } from '../../core/engine.ts';
import { Connections } from '../../core/onetouch/connections.ts';
import { loginPool } from '../../core/onetouch/logins.ts';
import { MASTER_USER, PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import { CarerReader } from '../../core/register/carer-reader.ts';
import { Register } from '../../core/register/register.ts';
import { Destinations } from '../../core/runs/destinations/destinations.ts';
import { resultDeliveries } from '../../core/runs/results/deliveries.ts';
import { Writer } from '../../core/runs/writer.ts';
import { MIGRATIONS } from '../../core/store/migrations.ts';
import { HISTORY_FILE } from '../../core/store/places.ts';
import { openStore } from '../../core/store/store.ts';
import { ChosenPaths } from '../../core/system/chosen-paths.ts';
import type { Clock } from '../../core/system/clock.ts';
import { makePrivateFolder } from '../../core/system/folders.ts';
import { Transport } from '../../core/system/http/transport.ts';
import { newId } from '../../core/system/ids.ts';
import type { Keychain } from '../../core/system/keychain.ts';
import { openDatabase } from '../../core/system/sqlite.ts';
import { Vault } from '../../core/system/vault.ts';
import { csvOf, headingsOf, type Rows } from './csv-file.ts';
import { findCarers } from './find-carers.ts';
import { scratchFolder } from './scratch-folder.ts';
import { startTestOneTouch, type TestOneTouch } from './test-onetouch.ts';

export interface Setup {
  /** By default, a new one with no latency. */
  oneTouch?: TestOneTouch;
  home?: string;
  connection?: Partial<ConnectionSettings>;
  secret?: string;
  encrypts?: boolean;
  /** For a second engine on the same computer. */
  keychain?: ReturnType<typeof memoryKeychain>;
}

type Sending = Partial<RunOptions> & {
  operation?: Operation;
  maxChanges?: number;
  resendAll?: boolean;
  sendHeld?: boolean;
  allow?: Allowance[];
};

/** Unless it `encrypts`, it has no room for a data key, so that a test can search the files and share them. */
export function memoryKeychain({ encrypts = false } = {}): Keychain & { held: Map<string, string> } {
  const held = new Map<string, string>();
  return {
    held,
    get: async (name) => held.get(name) ?? null,
    set: async (name, secret) => void ((encrypts || !name.startsWith('data-key-')) && held.set(name, secret)),
    delete: async (name) => void held.delete(name),
  };
}

let emptyHistory: Buffer | undefined;

/** Running every migration takes a tenth of a typical test's work, so a process does that only once. */
function homeWithEmptyHistory(): string {
  const home = scratchFolder();
  emptyHistory ??= openDatabase(':memory:', MIGRATIONS).serialize();
  writeFileSync(join(home, HISTORY_FILE), emptyHistory, { mode: 0o600 });
  return home;
}

async function prepare(setup: Setup) {
  const oneTouch = setup.oneTouch ?? (await startTestOneTouch());
  const settings: ConnectionSettings = {
    name: `Test office ${newId()}`,
    baseUrl: oneTouch.baseUrl,
    signIn: 'password',
    username: MASTER_USER.username,
    key: 'master',
    routes: {},
    ...setup.connection,
  };
  const { home = setup.encrypts ? scratchFolder() : homeWithEmptyHistory(), secret = MASTER_USER.password } =
    setup;
  const { keychain = memoryKeychain(setup) } = setup;
  return { oneTouch, clock: oneTouch.clock, home, settings, secret, keychain };
}

/** A whole engine with a connection to a test OneTouch, driven through the contract. It ends with the test. */
export async function startTestEngine(setup: Setup = {}) {
  const parts = await prepare(setup);
  const { home, clock, keychain, settings, secret } = parts;
  const resultsFolder = join(home, 'results');
  const start = () =>
    createEngine({ home, clock, secrets: keychain, resultsFolder, proxyFor: async () => null });
  let engine = start();
  onTestFinished(() => engine.close());

  /** Throws a `Refusal` where the engine would answer with a problem. */
  const call = async <Name extends CallName>(name: Name, input: CallInput<Name>) =>
    unwrap(await engine.call(name, input));
  const { id: connectionId } = await call('connections.save', { ...settings, secret });

  async function open(rows: Rows | Uint8Array, choices: Partial<ImportChoices> = {}, keep = false) {
    const bytes = Array.isArray(rows) ? csvOf(rows) : rows;
    const { id } = await call('imports.open', { fileName: 'carers.csv', bytes, keep });
    return call('imports.choose', { id, choices: { connectionId, ...choices } });
  }

  async function send(id: string, options: Partial<RunOptions> = {}) {
    return call('runs.wait', { id: (await call('imports.send', { id, options })).id });
  }

  return {
    ...parts,
    connectionId,
    engine: () => engine,
    call,
    open,
    /** Opens rows with the mapping that such a file was last sent with, as the command does when it must. */
    async openAgain(rows: Rows, choices: Partial<ImportChoices> = {}) {
      const { id } = await open(rows, choices);
      await call('imports.borrowMapping', { id });
      return call('imports.get', { id });
    },
    /** Opens rows and reads the account, as the wizard does before its review. */
    async preview(rows: Rows, choices: Partial<ImportChoices> = {}) {
      const { id } = await open(rows, { operation: 'upsert', ...choices });
      await call('imports.readAccount', { id });
      return id;
    },
    /** Each row's plan, or null for one with a problem. */
    plansOf: async (id: string) =>
      (await call('imports.rows', { id, filter: {}, offset: 0, limit: 1000 })).rows.map(({ plan }) => plan),
    /** Sends an open import, and waits for the run to end. */
    send,
    async importRows(
      rows: Rows | Uint8Array,
      { operation = 'create', resendAll, sendHeld, allow, ...options }: Sending = {},
    ) {
      return send((await open(rows, { operation, resendAll, sendHeld, allow })).id, options);
    },
    async resume({ id }: Run, trustUpdateRoute = false) {
      await call('runs.resume', { id, trustUpdateRoute });
      return call('runs.wait', { id });
    },
    rowsOf: async ({ id }: Run) => (await call('runs.rows', { id, offset: 0, limit: 1000 })).rows,
    /** A run and all its retries, as they now stand. */
    withRetries: ({ id, fixes }: Run) => call('runs.get', { id: fixes ?? id }),
    /** Edits a run's rejected rows and sends them. */
    async fix(run: Run, cells: CellEdit[]) {
      const { id } = await call('imports.openRejected', { runId: run.id });
      await call('imports.edit', { id, cells });
      return send(id, { setAsideProblems: true, maxErrors: -1 });
    },
    /** A run's failed-rows file, with these cells of its first rows changed. */
    async correctFailedFile({ id }: Run, changes: Rows) {
      const text = new TextDecoder().decode((await call('runs.resultFile', { id, kind: 'failed' })).bytes);
      const { data } = Papa.parse<Rows[number]>(text, { header: true, skipEmptyLines: true });
      return data.map((row, index) => ({ ...row, ...changes[index] }));
    },
    undo: async ({ id }: Run, archiveStatusId?: number) =>
      call('runs.wait', { id: (await call('runs.undo', { id, archiveStatusId })).id }),
    /** Erases the one person whom a search finds. */
    async erase(text: string) {
      const [carer, another] = await findCarers(call, text);
      if (!carer || another) throw new Error(`“${text}” does not find exactly one person.`);
      return call('history.eraseCarer', carer);
    },
    async restart() {
      await engine.close();
      engine = start();
    },
  };
}

/** The writer and what it needs, as one process has them. */
function assembleWriter(home: string, clock: Clock, keychain: Keychain, announce: (run: Run) => void) {
  const store = openStore(home);
  const locks = makePrivateFolder(join(home, 'locks'));
  const transport = new Transport(async () => null, clock);
  const logins = loginPool(locks, store.accounts, transport, clock);
  const connections = new Connections(store.connections, new Vault(keychain), logins, async () => '');
  const destinations = new Destinations(store.destinations, {
    vault: new Vault(keychain),
    paths: new ChosenPaths(undefined),
    clock,
    proxyFor: async () => null,
  });
  const deliveries = resultDeliveries(destinations, store, new AbortController().signal);
  const register = new Register(store, clock);
  const reader = new CarerReader(register, store.register, clock);
  const emit = (event: EngineEvent) => event.type === 'run' && announce(event.run);
  const services = { store, connections, register, reader, clock, deliveries };
  const writer = new Writer({ ...services, locksFolder: locks, emit });

  /** An abrupt end takes the disk and the network away first, so nothing more is saved or sent. */
  async function close(abruptly = false) {
    if (abruptly) store.close();
    await Promise.all([writer.close(), abruptly && transport.close()]);
    logins.close();
    await transport.close();
    store.close();
  }
  return { store, connections, register, writer, close };
}

/** The writer alone, given rows that are already checked. It needs no worker thread, so it is much quicker. */
export async function startTestWriter(setup: Setup & { announce?(run: Run): void } = {}) {
  const parts = await prepare(setup);
  const { home, clock, keychain, settings, secret } = parts;
  const assemble = () => assembleWriter(home, clock, keychain, setup.announce ?? (() => {}));
  let running = assemble();
  const { id: connectionId } = await running.connections.save(undefined, settings, {
    secret,
    remember: true,
  });
  onTestFinished(() => running.close());

  function start(
    carers: CarerValues[],
    {
      operation = 'create',
      resendAll = false,
      sendHeld = false,
      allow,
      maxChanges,
      ...options
    }: Sending = {},
  ) {
    const setup = {
      ...runOptionsSchema.parse(options),
      fields: headingsOf(carers) as Field[],
      lists: PRACTICE_LISTS,
      resultPaths: {},
      dateOrder: 'dmy' as const,
      sendAs: {},
      layout: 'carers',
      resendAll,
      sendHeld,
      allow,
      maxChanges,
    };
    return running.writer.start(
      {
        id: newId(),
        operation,
        fileName: 'carers.csv',
        connectionId,
        accountId: running.register.accountOf(running.connections.loginKey(connectionId)),
        undoes: null,
        setup,
        notes: [],
      },
      [
        carers.map((values, index) => ({
          number: index + 2,
          kind: 'input',
          match: null,
          values,
          texts: {},
          outcome: 'notSent',
        })),
      ],
    );
  }

  return {
    ...parts,
    connectionId,
    ...running,
    /** The history, connections and writer as they are since the last restart. */
    current: () => running,
    async restart(abruptly = false) {
      await running.close(abruptly);
      running = assemble();
    },
    start,
    /** Starts a run, and waits for it to end. */
    write: async (carers: CarerValues[], sending?: Sending) =>
      running.writer.wait((await start(carers, sending)).id),
    async resume({ id }: Run, trustUpdateRoute = false) {
      await running.writer.resume(id, {
        trustUpdateRoute,
        wholeRecords: false,
        sendHeld: false,
        isUnattended: false,
      });
      return running.writer.wait(id);
    },
    rowsOf: ({ id }: Run) => running.store.rows.withOutcome({ id, withRetries: false }, OUTCOMES),
  };
}
