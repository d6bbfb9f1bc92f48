import { memoized } from '../../system/collections.ts';
import { cleanCell } from './cell-text.ts';
import { sheetJs } from './sheetjs.ts';

const EXCEL_DIGITS = 15;

type FormatKind = 'date' | 'time' | 'number';
export type NumberReader = (stored: string | number, format: string) => string;

/** Makes the function that gives the text of each number in one workbook. */
export function numberReader(date1904: boolean): NumberReader {
  const kindOfFormat = memoized(kindOf);
  return (stored, format) => {
    const value = Number(stored);
    // Some programs store text in a cell that they call a number.
    if (!Number.isFinite(value)) return typeof stored === 'string' ? stored : '#NUM!';
    if (format === 'General') return plainNumber(value);
    const kind = kindOfFormat(format);
    if (kind === 'date') return dateText(value, date1904) ?? plainNumber(value);
    return kind === 'time' ? formatted(value, format) : numberAsShown(value, formatted(value, format));
  };
}

export function numberAsShown(value: number, shown: string): string {
  const [plain, display] = [plainNumber(value), cleanCell(shown)];
  return addsMeaning(display, plain) ? display : plain;
}

/** The day of a date that a workbook stores as ISO text. */
export function isoDayOf(text: string): string {
  return /^\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? text;
}

/** The number format that one of Excel's built-in format IDs stands for. */
export function builtInFormat(id: number): string {
  if (id === 0 || id === 49) return 'General';
  const isRegionalDate = (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
  return isRegionalDate ? 'yyyy-mm-dd' : (sheetJs().SSF.get_table()[id] ?? 'General');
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
