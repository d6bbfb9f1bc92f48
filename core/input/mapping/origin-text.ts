import type { MappedField, Origin } from '../../contract/mapping.ts';
import { isPlaceholder } from '../checks/cell-kinds.ts';
import { joinLines, splitAddress } from './address-parts.ts';
import { splitFullName } from './full-name.ts';
import { tidied } from './tidy.ts';

function filledCells(columns: number[], cells: string[]): string[] {
  return columns.flatMap((column) => cells[column] || []).filter((text) => !isPlaceholder(text));
}

/** An address's parts are asked for one after another, and splitting it is the slowest step in reading a row. */
let lastSplit: { cells: string[]; key: string; parts: ReturnType<typeof splitAddress> } | undefined;

/** The text that an origin takes from one row. */
export function originText(origin: Origin, cells: string[]): string {
  switch (origin.kind) {
    case 'column':
      return cells[origin.column] ?? '';
    case 'joined':
      return joinLines(filledCells(origin.columns, cells));
    case 'namePart':
      return splitFullName(cells[origin.column] ?? '', origin.order)[origin.part];
    case 'addressPart': {
      const key = `${origin.columns} ${origin.parts}`;
      if (lastSplit?.cells !== cells || lastSplit.key !== key)
        lastSplit = { cells, key, parts: splitAddress(filledCells(origin.columns, cells), origin.parts) };
      return lastSplit.parts[origin.part];
    }
    case 'fixed':
      return origin.text.trim();
  }
}

/** A field's text in one row, once it has been tidied. */
export function fieldText({ field, origin, tidy }: MappedField, cells: string[]): string {
  const text = originText(origin, cells);
  return tidy ? tidied(text, tidy, field) : text;
}

/**
 * The text that a correction is made for: the input's own, so that it outlasts a change of tidying. A part of a name
 * or address is right or wrong only for the whole. A staff ID is taken with its prefix.
 */
export function inputText(mapped: MappedField, cells: string[]): string {
  const { field, origin } = mapped;
  if (field === 'external_id' || origin.kind === 'fixed') return fieldText(mapped, cells);
  return 'columns' in origin ? filledCells(origin.columns, cells).join(', ') : (cells[origin.column] ?? '');
}
