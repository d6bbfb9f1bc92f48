import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { likelyValue } from '../register/people/carer.ts';
import { dropEndedCorrections, sealRecord } from '../register/people/sealing.ts';
import { isArchived } from '../register/people/shown-carer.ts';
import { whereabouts } from '../register/people/sightings.ts';
import type { Account } from '../store/account-store.ts';
import { databasesIn } from '../store/data-folder.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { deleteUpgradeCopies } from '../store/history-file.ts';
import { backupsKept, namesOfSetAside } from '../store/out-of-reach.ts';
import { BACKUPS_FOLDER, type PlaceName } from '../store/places.ts';
import type { StoredCarer } from '../store/register-store.ts';
import { advance, clockFrom, DAY_MS, timeBetween, timeOn } from '../store/retention-clock.ts';
import type { Store } from '../store/store.ts';
import { isOpen } from '../store/stored-row.ts';
import { problemOf } from '../system/problems.ts';
import { ageRow } from './aged-row.ts';

/** How many records one transaction changes: few enough that neither the window nor a run is held up. */
const AT_ONCE = 500;

/** How long the to-do list warns of an unfinished import before its values go. */
export const NOTICE_DAYS = 7;

export const REMOVAL_OWED =
  'The shorter time limit is saved, but some older bank, NI and PPS values remain. Muster removes them when it next starts.';

export interface RetentionServices extends FolderServices {
  imports: { age(id: string): Promise<void>; discardFinishedFixes(): Promise<void> };
  sources: { namesWithTables(): string[] };
  backups: { clearScratch(): void };
}

/** One round of removal. Its times are by the retention clock. */
interface Round extends RetentionServices {
  now: string;
  /** Whatever dates from this time or earlier goes. */
  cutoff: string;
  /** `cutoff` and `now`, by the computer's own clock. */
  recently: [string, string];
  /** When the limit began for values that were there before it. */
  from: string;
  isGraceOver: boolean;
  /** A person has asked for this round, and been told that older values go now. */
  isRemovalOwed: boolean;
  /** Turns a time by the computer's clock into one by the retention clock. */
  dated(computerTime: string | null): string;
}

const importsToAge = (store: Store) => store.imports.all().filter(({ fixes, isAged }) => !fixes && !isAged);

/** What becomes of old values in each place, and what Settings says of any that it keeps for longer. */
const AGEING: Record<
  PlaceName,
  { age?(round: Round): unknown; keeps?(services: RetentionServices): string[] }
> = {
  history: { age: ageHistory },
  imports: {
    age: ageImports,
    keeps: ({ store }) =>
      importsToAge(store).map(
        ({ fileName }) =>
          `The unfinished import of ${fileName} loses its bank, NI and PPS values after ${NOTICE_DAYS} days’ notice on the to-do list.`,
      ),
  },
  upgradeCopies: {
    age: ({ home, recently: [since], isRemovalOwed }) =>
      deleteUpgradeCopies(home, isRemovalOwed ? Infinity : Date.parse(since)),
    keeps: ({ home }) =>
      databasesIn(home).some((name) => name.startsWith(BACKUPS_FOLDER))
        ? [
            'The copy of the history from before Muster was upgraded is deleted when it reaches the time limit, or when you shorten the limit.',
          ]
        : [],
  },
  halfMade: { age: ({ backups }) => backups.clearScratch() },
  sources: {
    keeps: ({ sources }) =>
      sources
        .namesWithTables()
        .map((name) => `The tables of the source “${name}” keep whatever that source gives.`),
  },
  practice: {
    keeps: ({ home }) =>
      databasesIn(home).includes('practice.sqlite')
        ? ['The practice account keeps whatever was sent to it, until it is reset.']
        : [],
  },
  setAside: { keeps: namesOfSetAside },
};

/** The places in which values can outlast the time limit, as sentences. */
export function placesKeepingValues(services: RetentionServices): string[] {
  const folders = new Set(backupsKept(services).map(({ path }) => dirname(path)));
  return [
    ...Object.values(AGEING).flatMap(({ keeps }) => keeps?.(services) ?? []),
    ...[...folders].map((folder) => `Each backup in ${folder} keeps the values that it was made with.`),
  ];
}

/** Notes when the time limit began for this folder, unless that is known already. */
export function beginRetention({ store, clock }: FolderServices): void {
  if (store.settings.all().retentionFrom) return;
  store.settings.save({
    retentionFrom: clock.now().toISOString(),
    toTellOfRetention: store.runs.count() > 0 ? ['app', 'command'] : [],
  });
}

/** Tells somebody who has upgraded about the time limit, once. */
export function retentionNotice(host: 'app' | 'command', store: Store): string[] {
  const { retentionDays, retentionFrom, toTellOfRetention, isGraceOver } = store.settings.all();
  const first = new Date(Date.parse(retentionFrom ?? '') + retentionDays * DAY_MS);
  return toTellOfRetention.includes(host) && !isGraceOver
    ? [
        `Muster now removes bank, NI and PPS values from its record of a run after ${retentionDays} days, and records only that they were changed. ` +
          `Your earlier runs keep theirs until ${first.toLocaleDateString('en-GB', { dateStyle: 'long' })}. The time can be changed in Settings.`,
      ]
    : [];
}

export function noteToldOfRetention(host: 'app' | 'command', store: Store): void {
  const { toTellOfRetention: untold } = store.settings.all();
  if (untold.includes(host)) store.settings.save({ toTellOfRetention: untold.filter((one) => one !== host) });
}

/** At most once a day. */
export async function applyRetentionIfDue(services: RetentionServices): Promise<void> {
  const { agedAt, isRemovalOwed } = services.store.settings.all();
  const sinceMs = services.clock.now().getTime() - Date.parse(agedAt ?? '');
  if (isRemovalOwed || !(sinceMs >= 0 && sinceMs < DAY_MS)) await applyRetention(services);
}

/** Removes the bank, NI and PPS values that are older than the setting allows, unless the date is in doubt. */
export async function applyRetention(services: RetentionServices): Promise<void> {
  const { store, closing } = services;
  const { retentionDays, retentionFrom, retentionClock, agedAt, isGraceOver, isRemovalOwed } =
    store.settings.all();
  const nowMs = services.clock.now().getTime();
  const before = retentionClock ?? clockFrom(Date.parse(agedAt ?? retentionFrom ?? ''));
  const clock = advance(before, nowMs, isRemovalOwed);
  if (clock.doubtedDays.length > 0) return store.settings.save({ retentionClock: clock });

  const [now, cutoff] = [timeOn(clock), timeOn(clock, -retentionDays)];
  const from = retentionFrom && retentionFrom < now ? retentionFrom : now;
  const dated = (computerTime: string | null) => timeBetween(before, clock, computerTime);
  // An earlier version may have dated something by a clock that was fast.
  const isUndated = ({ keptFrom }: { keptFrom?: string | null }) => !keptFrom || keptFrom > now;
  store.together(() => {
    for (const { id, startedAt } of store.runs.notYetAged().filter(isUndated))
      store.runs.change(id, { keptFrom: dated(startedAt) });
    for (const { id, openedAt } of store.imports.all().filter(isUndated))
      store.imports.update({ id }, { keptFrom: dated(openedAt) });
    store.settings.save({ retentionClock: clock, retentionFrom: from });
  });

  const recently: Round['recently'] = [
    new Date(nowMs - retentionDays * DAY_MS + 1).toISOString(),
    new Date(nowMs).toISOString(),
  ];
  for (const { age } of Object.values(AGEING))
    await age?.({ ...services, now, cutoff, recently, from, isGraceOver, isRemovalOwed, dated });
  if (!closing.aborted) store.settings.save({ agedAt: recently[1], isRemovalOwed: false });
}

async function ageHistory(round: Round): Promise<void> {
  const { store, from, cutoff, isGraceOver } = round;
  if (isGraceOver || from <= cutoff) await ageRuns(round);
  for (const account of store.accounts.withCarers()) await ageRegister(account, round);
  for (const table of [store.sources, store.attempts]) table.forgetQuotes(round.recently[0]);
  // SQLite's write-ahead log still has the old values.
  store.database.pragma('wal_checkpoint(TRUNCATE)');
}

async function ageImports({ store, imports, now, cutoff }: Round): Promise<void> {
  await imports.discardFinishedFixes();
  const plusNotice = (time: string) => new Date(Date.parse(time) + NOTICE_DAYS * DAY_MS).toISOString();
  for (const { id, keptFrom, warnedAt } of importsToAge(store)) {
    if (!keptFrom) continue;
    const isNearlyDue = keptFrom <= plusNotice(cutoff);
    if (!isNearlyDue || !warnedAt) store.imports.update({ id }, { warnedAt: isNearlyDue ? now : null });
    // An import that another Muster has open waits for the next round, and Settings goes on naming it.
    else if (keptFrom <= cutoff && plusNotice(warnedAt) <= now) await imports.age(id).catch(problemOf);
  }
}

/** Each batch is read again in its own transaction, since a run may be going. */
async function inBatches<Item>(
  { store, closing }: FolderServices,
  items: Item[],
  change: (item: Item) => void,
): Promise<void> {
  for (let start = 0; start < items.length && !closing.aborted; start += AT_ONCE) {
    store.together(() => items.slice(start, start + AT_ONCE).forEach(change));
    await setImmediate();
  }
}

async function ageRuns(round: Round): Promise<void> {
  const { runs, rows } = round.store;
  for (const { id: runId } of runs
    .notYetAged()
    .filter(({ keptFrom }) => keptFrom && keptFrom <= round.cutoff)) {
    const waiting = rows.withOutcome({ id: runId, withRetries: false }, ['held', 'notSent']);
    for (const row of waiting) if (isOpen(row) && !row.intent && rows.isOvertaken(row)) rows.putRight(row);
    let isWhole = true;
    await inBatches(round, rows.numbersIn(runId), (number) => {
      const row = rows.ifDoneWith({ runId, number }, round.recently);
      isWhole &&= row !== undefined;
      if (row) saveIfChanged(row, ageRow, () => rows.change(row, row));
    });
    if (isWhole && !round.closing.aborted) runs.change(runId, { isAged: true });
  }
}

function ageRegister(account: Account, round: Round): Promise<void> {
  const { store, now, from, cutoff, isGraceOver, dated } = round;
  const { accounts, register, runs } = store;
  const lists = accounts.lists(account.id);
  const isOld = (time: string) =>
    isGraceOver ? time <= cutoff || time === from : time <= cutoff && from <= cutoff;
  // Muster learnt that a carer had gone no later than it last read the account.
  const learntAt = account.listedAt && account.listedAt > from ? dated(account.listedAt) : from;
  const age = (carer: StoredCarer) => {
    const status = likelyValue(carer.fields.status ?? {});
    const isGone = isArchived(status, lists) || whereabouts(carer) !== 'here';
    const knownSince = carer.goneSince && carer.goneSince <= now ? carer.goneSince : learntAt;
    carer.goneSince = isGone ? knownSince : null;
    sealRecord(carer, carer.goneSince === null || !isOld(carer.goneSince));
    dropEndedCorrections(carer, (firstRunId) => isOld(runs.find(firstRunId)?.keptFrom ?? ''));
  };
  return inBatches(round, register.keysOf(account.id), (key) => {
    const carer = register.find(key);
    if (carer) saveIfChanged(carer, age, () => register.save(carer));
  });
}

function saveIfChanged<Record>(record: Record, change: (record: Record) => void, save: () => void): void {
  const before = JSON.stringify(record);
  change(record);
  if (JSON.stringify(record) !== before) save();
}
