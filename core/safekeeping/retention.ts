import { setImmediate } from 'node:timers/promises';
import { likelyValue } from '../register/people/carer.ts';
import { dropEndedCorrections, sealRecord } from '../register/people/sealing.ts';
import { isArchived } from '../register/people/shown-carer.ts';
import { whereabouts } from '../register/people/sightings.ts';
import type { Account } from '../store/account-store.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { deleteUpgradeCopies } from '../store/history-file.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { isOpen } from '../store/stored-row.ts';
import { ageRow } from './aged-row.ts';

const DAY_MS = 86_400_000;
/** Few enough that neither the window nor a run is held up. */
const AT_ONCE = 500;

/** Notes when the time limit began for this folder, unless that is known already. */
export function beginRetention({ store, clock }: FolderServices): void {
  if (store.settings.all().retentionFrom) return;
  const hasRuns = store.runs.list({ offset: 0, limit: 0 }).total > 0;
  store.settings.save({
    retentionFrom: clock.now().toISOString(),
    toTellOfRetention: hasRuns ? ['app', 'command'] : [],
  });
}

/** What somebody who has upgraded must hear, once. */
export function retentionNotice(host: 'app' | 'command', store: Store): string[] {
  const { retentionDays, retentionFrom, toTellOfRetention } = store.settings.all();
  const first = new Date(Date.parse(retentionFrom ?? '') + retentionDays * DAY_MS);
  return toTellOfRetention.includes(host)
    ? [
        `Muster now removes bank, NI and PPS values from its record of a run after ${retentionDays} days, and keeps that they were changed. ` +
          `Your earlier runs keep theirs until ${first.toLocaleDateString('en-GB', { dateStyle: 'long' })}. The time can be changed in Settings.`,
      ]
    : [];
}

export function noteToldOfRetention(host: 'app' | 'command', store: Store): void {
  const { toTellOfRetention: untold } = store.settings.all();
  if (untold.includes(host)) store.settings.save({ toTellOfRetention: untold.filter((one) => one !== host) });
}

/** At most once a day. */
export async function applyRetentionIfDue(services: FolderServices): Promise<void> {
  const { store, clock } = services;
  const sinceMs = clock.now().getTime() - Date.parse(store.settings.all().agedAt ?? '');
  if (!(sinceMs >= 0 && sinceMs < DAY_MS)) await applyRetention(services);
}

/** Removes the bank, NI and PPS values that are older than the setting allows. */
export async function applyRetention(services: FolderServices): Promise<void> {
  const { home, store, clock, closing } = services;
  const { settings, accounts, database } = store;
  const { retentionDays, retentionFrom } = settings.all();
  const now = clock.now();
  const cutoff = new Date(now.getTime() - retentionDays * DAY_MS).toISOString();
  const from = retentionFrom ?? now.toISOString();
  let changed = 0;
  if (from <= cutoff) {
    changed += await ageRuns(cutoff, services);
    deleteUpgradeCopies(home, Date.parse(cutoff));
  }
  for (const account of accounts.withCarers()) changed += await ageRegister(account, from, cutoff, services);
  if (closing.aborted) return;
  settings.save({ agedAt: now.toISOString() });
  // The log still has the pages as they were.
  if (changed > 0) database.pragma('wal_checkpoint(TRUNCATE)');
}

/** Each batch is read again in its own transaction, since a run may be going. Returns how many `change` changed. */
async function inBatches<Item>(
  { store, closing }: FolderServices,
  items: Item[],
  change: (item: Item) => boolean,
): Promise<number> {
  let changed = 0;
  for (let start = 0; start < items.length && !closing.aborted; start += AT_ONCE) {
    changed += store.together(() => items.slice(start, start + AT_ONCE).filter(change).length);
    await setImmediate();
  }
  return changed;
}

async function ageRuns(cutoff: string, services: FolderServices): Promise<number> {
  const { runs, rows } = services.store;
  let changed = 0;
  for (const runId of runs.notYetAged(cutoff)) {
    const waiting = rows.withOutcome({ id: runId, withRetries: false }, ['held', 'notSent']);
    for (const row of waiting) if (isOpen(row) && !row.intent && rows.isOvertaken(row)) rows.putRight(row);
    let isWhole = true;
    changed += await inBatches(services, rows.numbersIn(runId), (number) => {
      const row = rows.ifDoneWith({ runId, number }, cutoff);
      isWhole &&= row !== undefined;
      return row !== undefined && savedIfChanged(row, ageRow, () => rows.change(row, row));
    });
    if (isWhole && !services.closing.aborted) runs.change(runId, { isAged: true });
  }
  return changed;
}

function ageRegister(
  account: Account,
  from: string,
  cutoff: string,
  services: FolderServices,
): Promise<number> {
  const { accounts, register, runs } = services.store;
  const lists = accounts.lists(account.id);
  const age = (carer: StoredCarer) => {
    const status = likelyValue(carer.fields.status ?? {});
    const isGone = isArchived(status, lists) || whereabouts(carer) !== 'here';
    // Muster learnt of it no later than it last read the account.
    const learntAt = account.listedAt && account.listedAt > from ? account.listedAt : from;
    carer.goneSince = isGone ? (carer.goneSince ?? learntAt) : null;
    sealRecord(carer, carer.goneSince === null || carer.goneSince > cutoff);
    dropEndedCorrections(
      carer,
      (firstRunId) => from <= cutoff && (runs.find(firstRunId)?.startedAt ?? '') <= cutoff,
    );
  };
  return inBatches(services, register.keysOf(account.id), (key) => {
    const carer = register.find(key);
    return carer !== undefined && savedIfChanged(carer, age, () => register.save(carer));
  });
}

function savedIfChanged<Record>(record: Record, change: (record: Record) => void, save: () => void): boolean {
  const before = JSON.stringify(record);
  change(record);
  const isChanged = JSON.stringify(record) !== before;
  if (isChanged) save();
  return isChanged;
}
