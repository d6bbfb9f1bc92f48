import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { refuse } from '../core/contract/result.ts';
import { makeFolder } from '../core/system/files.ts';

/** Finds out before anything is sent that the result files can be written, and would overwrite nothing in use. */
export function prepareResultPaths(input: string, outputs: (string | undefined)[]): void {
  const paths = outputs.filter((path) => path !== undefined);
  const real = [input, ...paths].map((path) => (existsSync(path) ? realpathSync(path) : resolve(path)));
  if (new Set(real).size < real.length)
    refuse('invalid', 'The spreadsheet and each result file need different paths.');
  for (const path of paths) prepareOutputPath(path);
}

/** Makes a file's folder, or refuses if the file could not be written. */
export function prepareOutputPath(path: string): void {
  try {
    makeFolder(dirname(path));
    accessSync(dirname(path), constants.W_OK);
  } catch {
    refuse('invalid', `${path} cannot be written. Check its folder.`);
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    refuse('invalid', `${path} is a folder. Name a file in it.`);
}
