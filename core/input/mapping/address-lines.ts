import type { AddressPart } from '../../contract/mapping.ts';
import { isPostcode } from '../checks/formats.ts';
import type { Column } from './columns.ts';
import { isCountry, isCounty, isCountyTown, isStreet, share } from './value-shapes.ts';

/**
 * Sorts numbered address lines into further street lines and the town, county, postcode or country that payroll
 * systems keep in them. `town` is the sheet's own town column, if it has one.
 */
export function sortAddressLines(lines: Column[], town: Column | undefined): Map<Column, AddressPart> {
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
  if (share(values, isPostcode) > 0.5) return 'postcode';
  if (share(values, isCountry) > 0.5) return 'country';
  if (share(values, (value) => towns.has(value)) > 0.5) return 'town';
  return share(values, (value) => isCounty(value) || (follows && isCountyTown(value))) > 0.5
    ? 'county'
    : 'address';
}
