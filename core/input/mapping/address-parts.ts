import type { AddressPart } from '../../contract/mapping.ts';
import { isPlaceholder } from '../checks/cell-kinds.ts';
import { isPostcode } from '../checks/formats.ts';
import { isCountry, isCounty, isCountyTown } from './value-shapes.ts';

const HOUSE_NUMBER = /^\d+[a-z]?(?:[-/]\d+[a-z]?)?$/i;
const ENDS_IN_CODE = /^(.*\S)\s+([a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[\dw] ?[a-z\d]{4})$/i;
/** Half a postcode, or a mistyped one. It goes in Postcode, where it gets a warning. */
const NEARLY_CODE = /^[A-Z]{1,2}\d[A-Z\d]?(?: [A-Z\d]{1,4})?$|^[A-Z]{2,4} \d[A-Z]{2}$/;
const ENDS_IN_SHIRE =
  /^(?!(?:north|south|east|west|mid|[nsew]\.?) (?:\S+|riding .*)$)(.+?) ((?:(?:north|south|east|west|[nsew]\.?) )?\S+shire)$/i;
/** Only the plainest signs, since St Albans, Burgess Hill and Street are towns. */
const NOT_A_TOWN = /^(?!dublin \d).*\d|^(flat|apartment|apt|unit|the)\b/i;

export function endsInStreet(line: string): boolean {
  return /.\b(?<!\ble.)(house|cottage|road|rd|street|st|lane|avenue|ave|close|drive|way|crescent|terrace|court)\.?$/i.test(
    line,
  );
}

/** A house number stands beside its street, and other lines are parted by commas. */
export function joinLines(lines: string[]): string {
  return lines.reduce(
    (text, line, index) =>
      text + (index === 0 ? '' : HOUSE_NUMBER.test(lines[index - 1] ?? '') ? ' ' : ', ') + line,
    '',
  );
}

/** Finds each of the `wanted` parts wherever it is among an address's cells. The rest is the address itself. */
export function splitAddress(cells: string[], wanted: AddressPart[]): Record<AddressPart, string> {
  const found = { address: '', town: '', county: '', postcode: '', country: '' };
  const lines = cells
    .flatMap((cell) => cell.split(/[,\r\n]/))
    .map((line) =>
      line
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/(?<=\d[a-z]{2})\.$/i, ''),
    )
    .filter((line) => line && !isPlaceholder(line))
    .flatMap((line) => {
      const [, before, code] =
        (wanted.includes('postcode') && !isPostcode(line) && ENDS_IN_CODE.exec(line)) || [];
      return before && code && isPostcode(code) ? [before, code] : line;
    })
    .flatMap(
      (line, index) => (index > 0 && wanted.includes('county') && ENDS_IN_SHIRE.exec(line)?.slice(1)) || line,
    );
  const rest = [...lines];
  const take = (part: AddressPart, index: number) => {
    if (index < 0) return;
    [found[part] = ''] = rest.splice(index, 1);
    if (wanted.includes(part)) lines.splice(lines.lastIndexOf(found[part]), 1);
  };
  const couldBeTown = (index: number) =>
    index > 0 && !NOT_A_TOWN.test(rest[index] ?? '') && !endsInStreet(rest[index] ?? '');
  const last = () => rest.length - 1;

  take('postcode', rest.findLastIndex(isPostcode));
  // Of "England, UK", the first is kept.
  while (last() > 0 && isCountry(rest.at(-1) ?? '')) take('country', last());
  if (!found.postcode && last() > 0 && NEARLY_CODE.test(rest.at(-1) ?? '')) take('postcode', last());
  const end = rest.at(-1) ?? '';
  if (last() > 0 && (isCounty(end) || (isCountyTown(end) && couldBeTown(last() - 1)))) take('county', last());
  if (couldBeTown(last()) && !isCounty(rest.at(-1) ?? '') && !HOUSE_NUMBER.test(rest[last() - 1] ?? ''))
    take('town', last());
  return { ...found, address: joinLines(lines) };
}
