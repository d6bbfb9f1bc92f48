import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { makeFolder, writePrivateFile } from './files.ts';

/** Local, never roaming: a roaming profile would copy carers' details, and SQLite's locks, across the network. */
export function dataFolder(): string {
  const chosen = process.env.MUSTER_HOME;
  return chosen ? resolve(chosen) : envPaths('Muster', { suffix: '' }).data;
}

const documentsNote = () => join(dataFolder(), 'documents-folder.txt');

/** Where Documents is unless it has been moved, as OneDrive and office networks often do. */
export function usualDocumentsFolder(): string {
  return join(homedir(), 'Documents');
}

/** Node cannot ask the system where Documents is, so the app, which can, leaves word for the command. */
export function noteDocumentsFolder(path: string): void {
  if (path === notedDocumentsFolder()) return;
  try {
    writePrivateFile(documentsNote(), path);
  } catch {
    // A full disk is no reason not to start.
  }
}

function notedDocumentsFolder(): string | undefined {
  try {
    const path = readFileSync(documentsNote(), 'utf8');
    return isAbsolute(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

export function defaultResultsFolder(): string {
  return join(notedDocumentsFolder() ?? usualDocumentsFolder(), 'Muster');
}

/** On Windows the mode does nothing, and the profile's own access list keeps other users out. */
export function makePrivateFolder(path: string): string {
  makeFolder(path, 0o700);
  chmodSync(path, 0o700);
  return path;
}

/** A file that exists is left unopened: closing it again would drop this process's locks on it. */
export function createPrivateFile(path: string): void {
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}
