import { FIELD_NAMES, FIELDS, type Field } from '../../contract/fields.ts';
import type { PracticeCarer } from './carer-store.ts';
import { PRACTICE_LISTS } from './contents.ts';

const LISTED: Field[] = ['external_id', 'firstname', 'lastname', 'dob', 'primary_email', 'phone_mobile'];
const SHOWN = FIELD_NAMES.filter(
  (field) => FIELDS[field].group !== 'Bank' && ['text', 'date'].includes(FIELDS[field].kind),
);

function entry(
  { values }: PracticeCarer,
  field: keyof typeof PRACTICE_LISTS,
): { id: string; name: string } | null {
  const found = PRACTICE_LISTS[field].find(({ id }) => id === values[field]);
  return found ? { id: String(found.id), name: found.name } : null;
}

function shape(carer: PracticeCarer, fields: Field[]): object {
  return {
    id: String(carer.id),
    ...Object.fromEntries(fields.map((field) => [field, carer.values[field] ?? null])),
    status: entry(carer, 'status')?.name ?? null,
    organisation: {
      location: entry(carer, 'location'),
      branch: entry(carer, 'branch'),
      area: entry(carer, 'area'),
    },
  };
}

/** A row of the carer list, which has fewer fields than the single record. */
export function listRow(carer: PracticeCarer): object {
  return shape(carer, LISTED);
}

/** The single record. Bank details are never shown. */
export function fullRecord(carer: PracticeCarer): object {
  return {
    ...shape(carer, SHOWN),
    position: entry(carer, 'position'),
    recruitment_source: entry(carer, 'recruitment_source'),
    transport_type: entry(carer, 'transport_type'),
  };
}
