import { createRequire } from 'node:module';
import type * as SheetJs from '@e965/xlsx';

let loaded: typeof SheetJs | undefined;

/** Loaded on first use, since it is slow to load and a CSV file does not need it. */
export function sheetJs(): typeof SheetJs {
  loaded ??= createRequire(import.meta.url)('@e965/xlsx') as typeof SheetJs;
  return loaded;
}
