import { type ByField, FIELD_NAMES, FIELDS, type Field, type FieldValue } from '../../contract/fields.ts';
import type { PracticeCarer } from './carer-store.ts';
import { PRACTICE_LISTS } from './contents.ts';
import type { Ways } from './ways.ts';

const LISTED: Field[] = ['external_id', 'firstname', 'lastname', 'dob', 'primary_email', 'phone_mobile'];
const SHOWN = FIELD_NAMES.filter(
  (field) => FIELDS[field].group !== 'Bank' && ['text', 'date'].includes(FIELDS[field].kind),
);
const LONDON_HOUR = { timeZone: 'Europe/London', hour: 'numeric', hourCycle: 'h23' } as const;
const HTML_ESCAPES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": '#039' };
const MASKS: ByField<(text: string) => string> = {
  bank_sort_code: (text) => `**-**-${text.slice(-2)}`,
  bank_account_number: (text) => `XXXX${text.slice(-4)}`,
  bank_iban: (text) => text.slice(-4).padStart(text.length, '*'),
  ni_number: (text) => text.slice(-3).padStart(text.length, '*'),
  pps: (text) => text.slice(-3).padStart(text.length, '•'),
};

function entry({ values }: PracticeCarer, field: keyof typeof PRACTICE_LISTS, ways: Ways) {
  const found = PRACTICE_LISTS[field].find(({ id }) => id === values[field]);
  return found ? { id: String(found.id), name: shown(found.name, field, ways) } : null;
}

/** As Laravel shows a date when the application's time zone is London's. */
function londonMidnight(date: string): string {
  const midnightMs = Date.parse(date);
  const hoursAhead = Number(new Date(midnightMs).toLocaleString('en-GB', LONDON_HOUR));
  return new Date(midnightMs - hoursAhead * 3_600_000).toISOString().replace('Z', '000Z');
}

export function shown(value: FieldValue | undefined, field: Field, ways: Ways): FieldValue | null {
  if (typeof value !== 'string') return value ?? null;
  if (FIELDS[field].kind === 'date' && ways.has('uk-dates')) return value.split('-').reverse().join('/');
  if (FIELDS[field].kind === 'date' && ways.has('utc-dates')) return londonMidnight(value);
  const text = (ways.has('masks-numbers') && MASKS[field]?.(value)) || value;
  if (!ways.has('escapes-text')) return text;
  return text.replace(/[&<>"']/g, (character) => `&${HTML_ESCAPES[character]};`);
}

function shape(carer: PracticeCarer, fields: Field[], ways: Ways): object {
  const place = { location: entry(carer, 'location', ways), branch: entry(carer, 'branch', ways) };
  return {
    id: String(carer.id),
    ...Object.fromEntries(fields.map((field) => [field, shown(carer.values[field], field, ways)])),
    status: entry(carer, 'status', ways)?.name ?? null,
    organisation: { ...(ways.has('hides-location') ? {} : place), area: entry(carer, 'area', ways) },
  };
}

/** A row of the carer list, which has fewer fields than the single record. */
export function listRow(carer: PracticeCarer, ways: Ways): object {
  return shape(carer, LISTED, ways);
}

/** The single record. Bank details are shown masked or not at all. */
export function fullRecord(carer: PracticeCarer, ways: Ways): object {
  const masked = FIELD_NAMES.filter((field) => ways.has('masks-numbers') && MASKS[field]);
  return {
    ...shape(carer, [...SHOWN, ...masked], ways),
    position: entry(carer, 'position', ways),
    recruitment_source: entry(carer, 'recruitment_source', ways),
    transport_type: entry(carer, 'transport_type', ways),
  };
}
