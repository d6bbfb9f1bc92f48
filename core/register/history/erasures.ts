import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Erasure } from '../../contract/history.ts';
import { refuse } from '../../contract/result.ts';
import { deleteUpgradeCopies } from '../../store/history-file.ts';
import { namesOfBackups, namesOfSetAside } from '../../store/out-of-reach.ts';
import type { PlaceName } from '../../store/places.ts';
import type { ErasureSubject, StoredErasure } from '../../store/store.ts';
import { problemOf } from '../../system/problems.ts';
import { tryLock } from '../../system/process-lock.ts';
import { scrub } from '../../system/sqlite.ts';
import { type EraserServices, eraseCarer, eraseRun, refuseWhileSending } from './eraser.ts';

export const UNFINISHED_ERASURE =
  'An erasure is not finished, so some of the carer’s or run’s details remain. Muster finishes erasing them when it next starts.';

/** What is still to do in each place once the subject's own records have gone. Each returns what it cannot reach. */
const TRACES: Record<PlaceName, (services: EraserServices, subject: ErasureSubject) => string[] | undefined> =
  {
    upgradeCopies: ({ home }) => void deleteUpgradeCopies(home),
    history({ store, clock }, subject) {
      if ('carer' in subject)
        for (const table of [store.sources, store.attempts]) table.forgetQuotes(clock.now().toISOString());
      return void scrub(store.database);
    },
    setAside: namesOfSetAside,
    halfMade: ({ backups }) => void backups.clearScratch(),
    sources: ({ sources }, subject) =>
      ('carer' in subject ? sources.namesWithTables() : []).map(
        (name) =>
          `The tables of the source “${name}” may hold this carer. Remove the source, or erase the carer in the system that it reads and then run it in full.`,
      ),
    // `eraseCarer` deals with these two first, since only the history can say which of their rows are the carer's.
    imports: () => undefined,
    practice: () => undefined,
  };

/** Erases a carer or a run so that the bytes are gone. It is noted first, so that the next start can finish it. */
export function erase(services: EraserServices, subject: ErasureSubject): Promise<Erasure> {
  const { store, writer, clock } = services;
  return underErasureLock(services, async () => {
    const { accountId } = 'carer' in subject ? store.register.get(subject.carer) : writer.stored(subject.run);
    refuseWhileSending(services);
    const what = 'carer' in subject ? 'carer' : 'run';
    const id = store.erasures.insert({
      at: clock.now().toISOString(),
      computerUser: userInfo().username,
      accountId,
      what,
      unfinished: subject,
    });
    return carryOut(services, id, subject).catch((error) => {
      const { code, message } = problemOf(error);
      return refuse(code, `${message} ${UNFINISHED_ERASURE}`);
    });
  });
}

export function unfinishedErasures({ store }: Pick<EraserServices, 'store'>): StoredErasure[] {
  return store.erasures.select('unfinished IS NOT NULL');
}

/** Returns what the person must be told. */
export async function finishErasures(services: EraserServices): Promise<string[]> {
  if (unfinishedErasures(services).length === 0) return [];
  return underErasureLock(services, async () => {
    const left: string[] = [];
    for (const { id, unfinished } of unfinishedErasures(services))
      if (unfinished) left.push(...(await carryOut(services, id, unfinished)).elsewhere);
    return [['An erasure had been cut short, and Muster has now finished it.', ...new Set(left)].join(' ')];
  }).catch((error) => [`${UNFINISHED_ERASURE} ${problemOf(error).message}`]);
}

async function underErasureLock<T>({ locksFolder }: EraserServices, work: () => Promise<T>): Promise<T> {
  const lock = tryLock(join(locksFolder, 'erasure.lock')) ?? refuse('busy', 'Another erasure is under way.');
  return work().finally(lock.release);
}

/** An erasure that was cut short is carried out again, so any part of it may have been done already. */
async function carryOut(services: EraserServices, id: number, subject: ErasureSubject): Promise<Erasure> {
  const { elsewhere = [], alsoIn = [] } = (await eraseIfThere(services, subject)) ?? {};
  const traces = Object.values(TRACES).flatMap((clear) => clear(services, subject) ?? []);
  services.store.erasures.update({ id }, { unfinished: null });
  return { elsewhere: [...new Set([...elsewhere, ...traces, ...namesOfBackups(services)])], alsoIn };
}

function eraseIfThere(services: EraserServices, subject: ErasureSubject): Promise<Erasure> | undefined {
  const { runs, register } = services.store;
  if ('run' in subject)
    return runs.find(subject.run) && eraseRun(services, subject.run, subject.forgetCarers);
  const carer = register.find(subject.carer);
  return carer && eraseCarer(services, carer);
}
