import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Database from 'better-sqlite3';

const STATEMENT = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'));

/** Calls `before` ahead of each thing that `work` does to the disk on this thread. It can throw, as the disk would. */
export async function atEachDiskStep<T>(
  before: (name: string, path: string) => void,
  work: () => Promise<T>,
): Promise<T> {
  const steps = [
    [fs, 'renameSync'],
    [fs, 'rmSync'],
    [fs, 'mkdirSync'],
    [fs, 'appendFileSync'],
    [Database.prototype, 'exec'],
    [STATEMENT, 'run'],
  ].map(([owner, name]) => ({ owner, name, real: owner[name] }));
  let isUnwatched = false;
  for (const { owner, name, real } of steps)
    owner[name] = function (...given) {
      // Taking a transaction back needs no space, and the log is no part of the work.
      if (!isUnwatched && !/^(ROLLBACK|BEGIN)|[\\/]logs[\\/]/.test(this?.source ?? given[0])) {
        isUnwatched = true;
        try {
          before(name, String(given[0]));
        } finally {
          isUnwatched = false;
        }
      }
      return real.apply(this, given);
    };
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    // Some of Node's own modules keep the functions that they found when they were first used.
    isUnwatched = true;
    for (const { owner, name, real } of steps) owner[name] = real;
    syncBuiltinESMExports();
  }
}

export function diskError(code: string): Error {
  return Object.assign(new Error(code), { code });
}
