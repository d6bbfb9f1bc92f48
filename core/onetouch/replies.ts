import { decodeHTMLStrict } from 'entities/decode';
import { z } from 'zod';
import { type CarerValues, FIELDS, fieldEntries, type ListEntry } from '../contract/fields.ts';
import { isBusy, retryAfterMs } from '../system/http/retry.ts';
import type { HttpReply, NoAnswer } from '../system/http/transport.ts';

interface Accepted {
  kind: 'accepted';
  body: unknown;
}

export interface Rejected {
  kind: 'rejected';
  status: number;
  message: string;
  /** OneTouch's details, by its name for the field. */
  details: Record<string, string[]>;
  /** It was a web page, which something between here and OneTouch may have sent. */
  isPage?: boolean;
}

/** A 429, a 5xx, or a page in place of OneTouch's answer. After any but a 429 the request may have been applied. */
export interface Busy {
  kind: 'busy';
  status: number;
  message: string;
  retryAfterMs?: number;
}

export type Answer = Accepted | Rejected | Busy | NoAnswer;

export const NOT_DATA =
  'The answer was not OneTouch’s data. A Wi-Fi sign-in page or a proxy may be in the way.';
/** A database's complaint about the values that it was given, as against its being down. */
const QUERY_ERROR = /query error|SQLSTATE\[2[23]/i;
const QUERY_FAULT =
  'OneTouch could not store this row (“query error”). Check its status and location, which are the usual causes.';
const NO_SUCH_CARER = /\b(carer|record) not found|no query results/i;

const optionalText = z.string().optional().catch(undefined);
const saidSchema = z.object({
  success: z.unknown().optional(),
  status: z.unknown().optional(),
  id: z.unknown().optional(),
  error: optionalText,
  message: optionalText,
  errors: z
    .record(z.string(), z.union([z.array(z.string()), z.string().transform((text) => [text])]))
    .catch({}),
});

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a reply says yes or no, or null if it says neither. A carer's own `status` is no answer. */
function verdictOf(body: unknown): boolean | null {
  const said = saidSchema.safeParse(body).data;
  if (!said) return null;
  if (said.success !== undefined) return /^(true|1)$/i.test(String(said.success));
  if (said.error || Object.keys(said.errors).length > 0) return false;
  const status = said.id === undefined ? String(said.status) : '';
  return (
    /^(true|success|ok)$/i.test(status) || (/^(false|error|fail(ed|ure)?)$/i.test(status) ? false : null)
  );
}

/** Decides what a reply means. `hide` takes secrets and sensitive values out of any text that a person may see. */
export function readReply(
  reply: HttpReply,
  isWrite: boolean,
  now: Date,
  hide: (text: string) => string,
): Answer {
  const { status } = reply;
  const isOk = status >= 200 && status < 300;
  const body = isOk && reply.text === '' ? {} : parseJson(reply.text);
  const isPage = typeof body !== 'object' || body === null;
  const said = saidSchema.safeParse(body).data;
  const text = said?.error || said?.message;
  const message = text ? hide(text) : `OneTouch answered with status ${status} and gave no reason.`;

  if (isWrite && status >= 500 && QUERY_ERROR.test(reply.text))
    return { kind: 'rejected', status, message: QUERY_FAULT, details: {} };
  if (isBusy(status))
    return { kind: 'busy', status, message, retryAfterMs: retryAfterMs(reply.headers, now) };
  if (isOk && isPage) return { kind: 'busy', status: 502, message: NOT_DATA };
  if (isOk && verdictOf(body) !== false) return { kind: 'accepted', body };
  const details = Object.entries(said?.errors ?? {}).map(([field, texts]) => [hide(field), texts.map(hide)]);
  const isMissing = isOk && details.length === 0 && NO_SUCH_CARER.test(message);
  return {
    kind: 'rejected',
    status: isMissing ? 404 : status,
    message,
    details: Object.fromEntries(details),
    isPage,
  };
}

/** Messages are shown unmasked, and OneTouch may quote a value that it was sent, perhaps after tidying it. */
export function withoutSensitive(text: string, values: CarerValues): string {
  return fieldEntries(values).reduce((hidden, [field, value]) => {
    const characters = (FIELDS[field]?.sensitive && String(value).match(/[\p{L}\p{N}]/gu)) || [];
    // A value as short as "1" would be found in any message.
    return characters.length < 4
      ? hidden
      : hidden.replace(new RegExp(characters.join('[^\\p{L}\\p{N}]{0,2}'), 'giu'), '[hidden]');
  }, text);
}

/** OneTouch's message followed by any details that it does not already give. */
export function fullMessage({ message, details }: Rejected): string {
  const more = Object.entries(details).flatMap(([field, texts]) =>
    texts.filter((text) => !message.includes(text)).map((text) => `${field}: ${text}`),
  );
  return more.length > 0 ? `${message} (${more.join('; ')})` : message;
}

/** IDs come as numbers or as text. */
export const idSchema = z.union([z.string().min(1), z.number().transform(String)]);
const wholeNumber = z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)]);

/** Reads a thing that may be the whole reply, or be under `data`. */
export function unwrapped<T>(body: unknown, read: (body: unknown) => T | undefined): T | undefined {
  const inner = (body as { data?: unknown } | null)?.data;
  return (inner ? read(inner) : undefined) ?? read(body);
}

export function readToken(body: unknown): string | undefined {
  return unwrapped(
    body,
    (one) => z.object({ access_token: z.string().min(1) }).safeParse(one).data?.access_token,
  );
}

const optionalId = idSchema.optional().catch(undefined);
const writtenSchema = z.object({ id: optionalId, carer_id: optionalId });

/** An accepted write's reply, or null when it neither says yes nor names a carer. */
export function readWrite(body: unknown): { id: string | null } | null {
  const id = unwrapped(body, (one) => {
    const said = writtenSchema.safeParse(one).data;
    return said?.carer_id ?? said?.id;
  });
  return verdictOf(body) || id ? { id: id ?? null } : null;
}

/** OneTouch may escape text for a web page, as O&#039;Neill. Only an escape with its semicolon counts, so R&D stays. */
export const unescaped = decodeHTMLStrict;

const entrySchema = z.object({ id: wholeNumber, name: z.string().transform(unescaped), type: optionalText });

export function readEntry(record: unknown): ListEntry | undefined {
  return entrySchema.safeParse(record).data;
}

/** What a page says of the others is absent where it does not say. */
export interface ListPage {
  records: unknown[];
  page?: number;
  lastPage?: number;
  hasNext?: boolean;
  total?: number;
}

const count = wholeNumber.optional().catch(undefined);
const link = z.string().nullish().catch(undefined);
const counts = z.object({ current_page: count, last_page: count, total: count, next_page_url: link });
const pageSchema = counts.extend({
  data: z.array(z.unknown()),
  meta: counts.optional().catch(undefined),
  links: z.object({ next: link }).optional().catch(undefined),
});

const ERROR_NAMES = /^(errors?|messages?|warnings?|trace)$/i;

/** Turns a reply whose only list is under its own name, as `{carers: […]}`, into one with the list under `data`. */
function withListAsData(body: unknown): unknown {
  if (typeof body !== 'object' || !body || 'data' in body || verdictOf(body) === false) return body;
  const [only, another] = Object.entries(body).filter(([, value]) => Array.isArray(value?.data ?? value));
  if (!only || another || ERROR_NAMES.test(only[0])) return body;
  return { ...body, ...(Array.isArray(only[1]) ? { data: only[1] } : only[1]) };
}

export function readPage(body: unknown): ListPage | undefined {
  if (Array.isArray(body)) return { records: body };
  return unwrapped(body, (one) => {
    const said = pageSchema.safeParse(withListAsData(one)).data;
    if (!said) return undefined;
    const { meta, links, data: records } = said;
    const next = [said.next_page_url, meta?.next_page_url, links?.next].find((url) => url !== undefined);
    return {
      records,
      page: said.current_page ?? meta?.current_page,
      lastPage: said.last_page ?? meta?.last_page,
      total: said.total ?? meta?.total,
      hasNext: next === undefined ? undefined : Boolean(next),
    };
  });
}
