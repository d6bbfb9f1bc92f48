import { DateTime } from 'luxon';
import { z } from 'zod';
import { type ByField, FIELD_NAMES, FIELDS, type Field } from '../contract/fields.ts';
import { isMasked } from '../input/checks/formats.ts';
import type { ShownCarer, ShownValue } from '../register/people/shown-carer.ts';
import { idSchema, unescaped } from './replies.ts';

const entrySchema = z.object({ id: idSchema.nullish(), name: z.string().transform(unescaped).nullish() });

/**
 * A carer reads back in another shape than it is written, and only part of that shape is known. A field counts
 * as shown only under its own name, at the top or in `organisation`, and in a form that can be compared.
 */
export function readCarer(body: unknown): ShownCarer | undefined {
  const record = body as { id?: unknown; organisation?: ByField<unknown> | null } & ByField<unknown>;
  const id = idSchema.safeParse(record?.id).data;
  if (!id) return undefined;
  const carer: ShownCarer = { id, fields: {} };
  for (const field of FIELD_NAMES) {
    const nested = FIELDS[field].kind === 'list' ? record.organisation?.[field] : undefined;
    const shown = readValue(nested === undefined ? record[field] : nested, field);
    if (shown) carer.fields[field] = shown;
  }
  return carer;
}

function readValue(raw: unknown, field: Field): ShownValue | undefined {
  const { kind } = FIELDS[field];
  if (raw === undefined) return undefined;
  if (raw === null || raw === '') return { text: '' };
  if (typeof raw === 'object') return kind === 'list' ? readEntry(raw) : undefined;
  const text = unescaped(String(raw)).trim();
  switch (kind) {
    case 'list':
      return typeof raw === 'number' ? { id: raw } : { text };
    case 'date':
      return readDate(text);
    case 'boolean':
      return { text: String(text === 'true' || text === '1') };
    case 'text':
      // A masked value, such as ****1234, could be neither compared nor put back.
      return isMasked(field, text) ? undefined : { text };
  }
}

/** A time with a zone is a moment, whose day is the one that it falls on in the UK and Ireland. */
function readDate(text: string): ShownValue | undefined {
  if (text.startsWith('0000-00-00')) return { text: '' };
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return { text };
  const [, day, month, year] = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4})\b/.exec(text)?.map(Number) ?? [];
  const zone = 'Europe/London';
  const date = year
    ? DateTime.fromObject({ year, month, day }, { zone })
    : DateTime.fromISO(text.replace(' ', 'T'), { zone });
  return date.isValid && /[/.-]/.test(text) ? { text: date.toISODate() } : undefined;
}

function readEntry(raw: object): ShownValue | undefined {
  const entry = entrySchema.safeParse(raw).data;
  if (!entry) return undefined;
  if (entry.id === null || (!entry.id && entry.name === null)) return { text: '' };
  const id = entry.id && /^\d+$/.test(entry.id) ? Number(entry.id) : undefined;
  const text = entry.name || undefined;
  return id === undefined && text === undefined ? undefined : { id, text };
}
