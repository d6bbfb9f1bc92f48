import { createRequire } from 'node:module';
import type * as SheetJs from '@e965/xlsx';
import { memoized } from '../../system/collections.ts';

const load = memoized((build): typeof SheetJs => createRequire(import.meta.url)(build));

/** Loaded on first use, since a CSV file does not need it. This build has only xlsx, and loads in a fifth of the time. */
export function sheetJs(): typeof SheetJs {
  return load('@e965/xlsx/dist/xlsx.mini.min.js');
}

/** The build that reads Excel's binary formats too. */
export function wholeSheetJs(): typeof SheetJs {
  return load('@e965/xlsx');
}
