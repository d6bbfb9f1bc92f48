import { setImmediate } from 'node:timers/promises';
import { likelyValue } from '../register/people/carer.ts';
import { dropEndedCorrections, sealRecord } from '../register/people/sealing.ts';
import { isArchived } from '../register/people/shown-carer.ts';
import { whereabouts } from '../register/people/sightings.ts';
import type { Account } from '../store/account-store.ts';
import { deleteUpgradeCopies } from '../store/history-file.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { isOpen } from '../store/stored-row.ts';
import type { Clock } from '../system/clock.ts';
import { ageRow } from './aged-row.ts';

const DAY_MS = 86_400_000;
/** Few enough that neither the window nor a run is held up. */
const AT_ONCE = 500;

/** Keeps bank, NI and PPS values for no longer than the setting says. */
export class Retention {
  readonly #home: string;
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #closing: AbortSignal;

  constructor(home: string, store: Store, clock: Clock, closing: AbortSignal) {
    this.#home = home;
    this.#store = store;
    this.#clock = clock;
    this.#closing = closing;
    if (store.settings.all().retentionFrom) return;
    const hasRuns = store.runs.list({ offset: 0, limit: 0 }).total > 0;
    store.settings.save({
      retentionFrom: clock.now().toISOString(),
      toTellOfRetention: hasRuns ? ['app', 'command'] : [],
    });
  }

  /** What somebody who has upgraded must hear, once. */
  noticeFor(host: 'app' | 'command'): string[] {
    const { retentionDays, retentionFrom, toTellOfRetention } = this.#store.settings.all();
    const first = new Date(Date.parse(retentionFrom ?? '') + retentionDays * DAY_MS);
    return toTellOfRetention.includes(host)
      ? [
          `Muster now removes bank, NI and PPS values from its record of a run after ${retentionDays} days, and keeps that they were changed. ` +
            `Your earlier runs keep theirs until ${first.toLocaleDateString('en-GB', { dateStyle: 'long' })}. The time can be changed in Settings.`,
        ]
      : [];
  }

  noteTold(host: 'app' | 'command'): void {
    const { toTellOfRetention: untold } = this.#store.settings.all();
    if (untold.includes(host))
      this.#store.settings.save({ toTellOfRetention: untold.filter((one) => one !== host) });
  }

  /** At most once a day. */
  async applyIfDue(): Promise<void> {
    const sinceMs = this.#clock.now().getTime() - Date.parse(this.#store.settings.all().agedAt ?? '');
    if (!(sinceMs >= 0 && sinceMs < DAY_MS)) await this.apply();
  }

  async apply(): Promise<void> {
    const { settings, accounts, database } = this.#store;
    const { retentionDays, retentionFrom } = settings.all();
    const now = this.#clock.now();
    const cutoff = new Date(now.getTime() - retentionDays * DAY_MS).toISOString();
    const from = retentionFrom ?? now.toISOString();
    let changed = 0;
    if (from <= cutoff) {
      changed += await this.#ageRuns(cutoff);
      deleteUpgradeCopies(this.#home, Date.parse(cutoff));
    }
    for (const account of accounts.withCarers()) changed += await this.#ageRegister(account, from, cutoff);
    if (this.#closing.aborted) return;
    settings.save({ agedAt: now.toISOString() });
    // The log still has the pages as they were.
    if (changed > 0) database.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Each batch is read again in its own transaction, since a run may be going. Returns how many `change` changed. */
  async #inBatches<Item>(items: Item[], change: (item: Item) => boolean): Promise<number> {
    let changed = 0;
    for (let start = 0; start < items.length && !this.#closing.aborted; start += AT_ONCE) {
      changed += this.#store.together(() => items.slice(start, start + AT_ONCE).filter(change).length);
      await setImmediate();
    }
    return changed;
  }

  async #ageRuns(cutoff: string): Promise<number> {
    const { runs, rows } = this.#store;
    let changed = 0;
    for (const runId of runs.notYetAged(cutoff)) {
      const waiting = rows.withOutcome({ id: runId, withRetries: false }, ['held', 'notSent']);
      for (const row of waiting) if (isOpen(row) && !row.intent && rows.isOvertaken(row)) rows.putRight(row);
      let isWhole = true;
      changed += await this.#inBatches(rows.numbersIn(runId), (number) => {
        const row = rows.ifDoneWith({ runId, number }, cutoff);
        isWhole &&= row !== undefined;
        return row !== undefined && savedIfChanged(row, ageRow, () => rows.rewrite(row));
      });
      if (isWhole && !this.#closing.aborted) runs.noteAged(runId);
    }
    return changed;
  }

  #ageRegister(account: Account, from: string, cutoff: string): Promise<number> {
    const { accounts, register, runs } = this.#store;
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
    return this.#inBatches(register.keysOf(account.id), (key) => {
      const carer = register.find(key);
      return carer !== undefined && savedIfChanged(carer, age, () => register.save(carer));
    });
  }
}

function savedIfChanged<Record>(record: Record, change: (record: Record) => void, save: () => void): boolean {
  const before = JSON.stringify(record);
  change(record);
  const isChanged = JSON.stringify(record) !== before;
  if (isChanged) save();
  return isChanged;
}
