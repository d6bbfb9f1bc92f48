import { ADDRESS_PARTS, type AddressPart, type Origin } from '../../contract/mapping.ts';
import { isPostcode } from '../checks/formats.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { splitAddress } from './address-parts.ts';
import { type Column, sampleOf } from './columns.ts';
import type { Meaning } from './heading-rules.ts';
import { isCountry, isCounty, isCountyTown, isStreet, share } from './value-shapes.ts';

/** With fewer postcodes than this among a column's addresses, they are not whole ones. */
const WHOLE_ADDRESS_SHARE = 0.3;
const RAGGED_SHARE = 0.05;

/** Where the parts of the address come from, for those that are not simply the column chosen by its heading. */
export function addressOrigins(
  chosen: Map<Meaning, Column>,
  columnsMeaning: (meaning: Meaning) => Column[],
  table: Table,
): Map<AddressPart, Origin> {
  const street = chosen.get('address');
  if (!street) return new Map();
  const buildings = columnsMeaning('building').filter((column) => column !== street);
  // A sheet may have a home and a postal address: only the lines that run on from this street belong to it.
  const lines = columnsMeaning('addressLine')
    .filter(({ index }) => index > street.index)
    .filter(({ index }, position) => index === street.index + position + 1);
  const all = [...buildings, street, ...lines].map(({ index }) => index);
  const sample = sampleOf(table);

  // A column with Muster's own heading holds addresses just as OneTouch has them, so it is not split.
  const named = ADDRESS_PARTS.flatMap((part) => (part === 'address' ? [] : (chosen.get(part)?.index ?? [])));
  const withNamed = [...all, ...named].sort((a, b) => a - b);
  if (!street.own && ignoresHeadings(withNamed, chosen.get('postcode')?.index, sample))
    return splitEachRow(withNamed, [...ADDRESS_PARTS]);

  const byColumn = new Map<AddressPart, Origin>();
  const joined = [...buildings, street].map(({ index }) => index);
  for (const [{ index }, part] of sortAddressLines(lines, chosen.get('town'))) {
    if (part === 'address') joined.push(index);
    else if (!chosen.has(part)) byColumn.set(part, { kind: 'column', column: index });
  }
  const wanted = ADDRESS_PARTS.filter((part) => part === 'address' || !chosen.has(part));
  if (isRagged(all, wanted, byColumn, sample)) return splitEachRow(all, wanted);
  if (joined.length > 1) byColumn.set('address', { kind: 'joined', columns: joined });
  return byColumn;
}

function splitEachRow(columns: number[], parts: AddressPart[]): Map<AddressPart, Origin> {
  return new Map(parts.map((part) => [part, { kind: 'addressPart', columns, part, parts }]));
}

/**
 * Sorts numbered address lines into further street lines and the town, county, postcode or country that payroll
 * systems keep in them. `town` is the sheet's own town column, if it has one.
 */
function sortAddressLines(lines: Column[], town: Column | undefined): Map<Column, AddressPart> {
  const towns = new Set(town?.values);
  const followsTown = (index: number) =>
    town !== undefined || (index > 0 && share(lines[index - 1]?.values ?? [], isStreet) < 0.2);
  const parts = new Map(
    lines.map((line, index) => [line, partOfAddress(line.values, towns, followsTown(index))]),
  );

  // No list of towns is complete, but the town is the last line before the county, and names no street.
  const last = lines.findLast((line) => parts.get(line) === 'address' && line.values.length > 0);
  if (!town && last && share(last.values, isStreet) < 0.2) parts.set(last, 'town');
  return parts;
}

function partOfAddress(values: string[], towns: Set<string>, follows: boolean): AddressPart {
  const isCountyHere = (value: string) => isCounty(value) || (follows && isCountyTown(value));
  if (share(values, isPostcode) > 0.5) return 'postcode';
  if (share(values, isCountry) > 0.5) return 'country';
  if (share(values, (value) => towns.has(value)) > 0.5) return 'town';
  return share(values, isCountyHere) > 0.5 ? 'county' : 'address';
}

/**
 * Whether going `byColumn` would be wrong: the address is all in one cell, or its lines are filled from the left, so
 * that a column holds towns in some rows and postcodes in others.
 */
function isRagged(
  columns: number[],
  wanted: AddressPart[],
  byColumn: Map<AddressPart, Origin>,
  sample: SheetRow[],
): boolean {
  const linesOf = (cells: string[]) => columns.map((column) => cells[column] ?? '');
  const rows = sample
    .map(({ cells }) => ({ cells, parts: splitAddress(linesOf(cells), wanted) }))
    .filter(({ parts }) => parts.address);
  const hasPostcodes = rows.filter(({ parts }) => parts.postcode).length >= rows.length * WHOLE_ADDRESS_SHARE;
  if (columns.length === 1 && !(wanted.includes('postcode') && hasPostcodes)) return false;

  return rows.some(({ cells, parts }) =>
    wanted.some((part) => {
      const origin = byColumn.get(part);
      const text = origin?.kind === 'column' ? (cells[origin.column] ?? '') : '';
      // A town is known only by its place, so it counts only where a column's text is plainly no town.
      if (part === 'town')
        return origin && parts.town !== text && (text === '' || isPostcode(text) || isCounty(text));
      return part !== 'address' && parts[part] !== '' && parts[part] !== text;
    }),
  );
}

/** Whether lines are filled from the left even where they are headed Town and Postcode. One slip does not show it. */
function ignoresHeadings(columns: number[], postcode: number | undefined, sample: SheetRow[]): boolean {
  if (postcode === undefined) return false;
  const early = sample.filter(
    ({ cells }) => !cells[postcode] && columns.some((column) => isPostcode(cells[column] ?? '')),
  );
  return early.length > sample.length * RAGGED_SHARE;
}
