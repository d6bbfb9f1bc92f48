import type { CellObject } from '@e965/xlsx';
import { cleanCell } from './cell-text.ts';
import { sheetJs } from './sheetjs.ts';

const ERRORS = new Map([
  [0x00, '#NULL!'],
  [0x07, '#DIV/0!'],
  [0x17, '#REF!'],
  [0x1d, '#NAME?'],
  [0x24, '#NUM!'],
  [0x2a, '#N/A'],
]);
const EXCEL_DIGITS = 15;

type FormatKind = 'date' | 'time' | 'number';

/** Makes the function that gives the text of each cell in one workbook. */
export function cellReader(date1904: boolean): (cell: CellObject | undefined) => string {
  const kinds = new Map<string, FormatKind>();

  function numberText(value: number, { z: format = 'General', w: shown }: CellObject): string {
    const pattern = String(format);
    const kind = kinds.get(pattern) ?? kindOf(pattern);
    kinds.set(pattern, kind);
    if (kind === 'date') return dateText(value, date1904) ?? plainNumber(value);
    if (kind === 'time') return shown ?? formatted(value, pattern);
    const plain = plainNumber(value);
    if (shown === undefined && pattern === 'General') return plain;
    const display = cleanCell(shown ?? formatted(value, pattern));
    return addsMeaning(display, plain) ? display : plain;
  }

  return (cell) => {
    switch (cell?.t) {
      case 's':
        return cleanCell(String(cell.v ?? ''));
      case 'n':
        return Number.isFinite(cell.v) ? numberText(Number(cell.v), cell) : '#NUM!';
      case 'b':
        return cell.v ? 'TRUE' : 'FALSE';
      case 'e':
        return ERRORS.get(Number(cell.v)) ?? '#VALUE!';
      default:
        return '';
    }
  };
}

function kindOf(pattern: string): FormatKind {
  if (!sheetJs().SSF.is_date(pattern)) return 'number';
  const codes = pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
  return /[dy]|mmm/i.test(codes) ? 'date' : 'time';
}

/** Worked out from the serial number alone, so neither the time zone nor the regional format has a say. */
function dateText(serial: number, date1904: boolean): string | undefined {
  const date: { y: number; m: number; d: number } | null = sheetJs().SSF.parse_date_code(serial, {
    date1904,
  });
  if (!date || date.d === 0) return undefined;
  return `${date.y}-${String(date.m).padStart(2, '0')}-${String(date.d).padStart(2, '0')}`;
}

function plainNumber(value: number): string {
  // Excel turns digits after the fifteenth to zeros. Scientific form lets the row check see that they are lost.
  const digitsLost =
    Math.abs(value) >= 10 ** EXCEL_DIGITS && (value % 10 === 0 || !Number.isSafeInteger(value));
  if (digitsLost) return value.toExponential().toUpperCase();
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(EXCEL_DIGITS)));
}

function formatted(value: number, pattern: string): string {
  try {
    return sheetJs().SSF.format(pattern, value);
  } catch {
    // SheetJS throws at patterns it does not know, which Excel may still have accepted.
    return plainNumber(value);
  }
}

/**
 * Leading zeros, a prefix or the dashes of a sort code are part of the value. Thousands separators and padded
 * decimals are not, and a display that rounds or abbreviates the number would lose some of it.
 */
function addsMeaning(display: string, plain: string): boolean {
  if (/^-?(?:0|[1-9][\d,]*)(?:\.\d+)?$|\dE[+-]\d/i.test(display) || plain.includes('E')) return false;
  const significant = plain.replace(/\D/g, '').replace(/^0+(?=\d)/, '');
  return display.replace(/\D/g, '').includes(significant);
}
