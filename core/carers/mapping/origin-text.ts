import type { Origin } from '../../contract/mapping.ts';
import { splitFullName } from './full-name.ts';

/** The text that an origin takes from one row. */
export function originText(origin: Origin, cells: string[]): string {
  switch (origin.kind) {
    case 'column':
      return cells[origin.column] ?? '';
    case 'joined':
      return origin.columns
        .map((column) => cells[column])
        .filter(Boolean)
        .join(', ');
    case 'namePart':
      return splitFullName(cells[origin.column] ?? '')[origin.part];
    case 'fixed':
      return origin.text.trim();
  }
}

/** The text that a correction is made for. A part of a name is right or wrong only for the whole name. */
export function inputText(origin: Origin, cells: string[]): string {
  return origin.kind === 'namePart' ? (cells[origin.column] ?? '') : originText(origin, cells);
}
