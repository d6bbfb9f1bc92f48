import { chmodSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** Local, never roaming: a roaming profile would copy carers' details, and SQLite's locks, across the network. */
export function dataFolder(): string {
  const chosen = process.env.MUSTER_HOME;
  return chosen ? resolve(chosen) : envPaths('Muster', { suffix: '' }).data;
}

export function defaultResultsFolder(): string {
  return join(homedir(), 'Documents', 'Muster');
}

/** On Windows the mode does nothing, and the profile's own access list keeps other users out. */
export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  chmodSync(path, 0o700);
  return path;
}

/** A file that exists is left unopened: closing it again would drop this process's locks on it. */
export function createPrivateFile(path: string): void {
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}
