import type { Context } from 'hono';
import { z } from 'zod';
import {
  type ByField,
  type CarerValues,
  FIELD_NAMES,
  FIELDS,
  type Field,
  type FieldValue,
  REQUIRED_FIELDS,
} from '../../contract/fields.ts';
import type { CarerStore } from './carer-store.ts';
import { PRACTICE_LISTS, type PracticeUser } from './contents.ts';

/** What each kind of value must be, and how a refusal describes that. */
const RULES = {
  boolean: [z.boolean(), 'true or false'],
  date: [z.iso.date(), 'a date in the form Y-m-d'],
  email: [z.email({ pattern: z.regexes.unicodeEmail }), 'a valid email address'],
  text: [z.string(), 'text'],
} as const;

/** A body that is not a JSON object lacks every required field, and is refused for that. */
export async function bodyOf(context: Context): Promise<Record<string, unknown>> {
  return { ...(await context.req.json().catch(() => ({}))) };
}

/** Checks a write as OneTouch is documented to. `ownId` is the carer being updated. */
export function validate(
  body: Record<string, unknown>,
  user: PracticeUser,
  store: CarerStore,
  ownId?: number,
) {
  const values: CarerValues = {};
  const errors: ByField<string[]> = {};

  for (const field of FIELD_NAMES) {
    const raw = body[field] ?? '';
    if (raw === '') {
      if (REQUIRED_FIELDS.includes(field)) errors[field] = [`The ${spoken(field)} field is required.`];
      continue;
    }
    const reading = readField(field, raw);
    if ('error' in reading) errors[field] = [reading.error];
    else values[field] = reading.value;
  }

  const lacksPlace = !user.locationId && !body.location && !body.branch;
  if (user.locationId) {
    if ((values.location ?? user.locationId) !== user.locationId) errors.location = ['Location not found'];
    values.location = user.locationId;
  } else if (lacksPlace) {
    errors.location = ['The location field is required when branch is not present'];
  }

  const sameId = store.find(String(values.external_id));
  if (sameId && sameId.id !== ownId) errors.external_id = ['The external id has already been taken.'];
  if (values.unique_email && store.withEmail(String(values.primary_email)).some(({ id }) => id !== ownId)) {
    errors.primary_email = ['The primary email has already been taken.'];
  }
  // Even a careless server notices that something required is missing before it asks its database.
  const isIncomplete = lacksPlace || REQUIRED_FIELDS.some((field) => !body[field]);
  return { values, errors, isIncomplete };
}

function spoken(field: Field): string {
  return field.replaceAll('_', ' ');
}

function readField(field: Field, raw: unknown): { value: FieldValue } | { error: string } {
  const { kind } = FIELDS[field];
  if (kind === 'list') return readEntry(field as keyof typeof PRACTICE_LISTS, raw);
  const [schema, expected] = RULES[kind === 'text' && field.endsWith('_email') ? 'email' : kind];
  const value = schema.safeParse(raw).data;
  return value === undefined ? { error: `The ${spoken(field)} must be ${expected}.` } : { value };
}

/** A number is an ID and text is an exact name, so an ID sent as text is not found. */
function readEntry(field: keyof typeof PRACTICE_LISTS, raw: unknown) {
  const entry = PRACTICE_LISTS[field].find(({ id, name }) => raw === id || raw === name);
  if (entry) return { value: entry.id };
  // The misspelling is OneTouch's own.
  return { error: field === 'status' ? 'No mathching status found' : `${FIELDS[field].label} not found` };
}
