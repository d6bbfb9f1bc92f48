import { createRequire } from 'node:module';
import type * as Declared from '@e965/xlsx';

type SheetJs = typeof Declared & {
  /** Reads a workbook that is already unpacked. SheetJS exports this but leaves it out of its types. */
  parse_zip(container: unknown, options: Declared.ParsingOptions): Declared.WorkBook;
};

let loaded: SheetJs | undefined;

/** Loaded on first use, since it is slow to load and a CSV file does not need it. */
export function sheetJs(): SheetJs {
  loaded ??= createRequire(import.meta.url)('@e965/xlsx') as SheetJs;
  return loaded;
}
