import { FIELD_NAMES, FIELDS, type Field, type FieldValue } from '../../contract/fields.ts';
import type { PracticeCarer } from './carer-store.ts';
import { PRACTICE_LISTS } from './contents.ts';
import type { Ways } from './ways.ts';

const LISTED: Field[] = ['external_id', 'firstname', 'lastname', 'dob', 'primary_email', 'phone_mobile'];
const SHOWN = FIELD_NAMES.filter(
  (field) => FIELDS[field].group !== 'Bank' && ['text', 'date'].includes(FIELDS[field].kind),
);
const LONDON_HOUR = { timeZone: 'Europe/London', hour: 'numeric', hourCycle: 'h23' } as const;

function entry({ values }: PracticeCarer, field: keyof typeof PRACTICE_LISTS) {
  const found = PRACTICE_LISTS[field].find(({ id }) => id === values[field]);
  return found ? { id: String(found.id), name: found.name } : null;
}

/** As Laravel shows a date when the application's time zone is London's. */
function londonMidnight(date: string): string {
  const midnightMs = Date.parse(date);
  const hoursAhead = Number(new Date(midnightMs).toLocaleString('en-GB', LONDON_HOUR));
  return new Date(midnightMs - hoursAhead * 3_600_000).toISOString().replace('Z', '000Z');
}

function shown({ values }: PracticeCarer, field: Field, ways: Ways): FieldValue | null {
  const value = values[field] ?? null;
  if (typeof value !== 'string' || FIELDS[field].kind !== 'date') return value;
  if (ways.has('uk-dates')) return value.split('-').reverse().join('/');
  return ways.has('utc-dates') ? londonMidnight(value) : value;
}

function shape(carer: PracticeCarer, fields: Field[], ways: Ways): object {
  const place = { location: entry(carer, 'location'), branch: entry(carer, 'branch') };
  return {
    id: String(carer.id),
    ...Object.fromEntries(fields.map((field) => [field, shown(carer, field, ways)])),
    status: entry(carer, 'status')?.name ?? null,
    organisation: { ...(ways.has('hides-location') ? {} : place), area: entry(carer, 'area') },
  };
}

/** A row of the carer list, which has fewer fields than the single record. */
export function listRow(carer: PracticeCarer, ways: Ways): object {
  return shape(carer, LISTED, ways);
}

/** The single record. Bank details are never shown. */
export function fullRecord(carer: PracticeCarer, ways: Ways): object {
  return {
    ...shape(carer, SHOWN, ways),
    position: entry(carer, 'position'),
    recruitment_source: entry(carer, 'recruitment_source'),
    transport_type: entry(carer, 'transport_type'),
  };
}
