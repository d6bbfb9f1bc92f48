import { z } from 'zod';
import type { ListEntry } from '../contract/fields.ts';
import { isBusy, retryAfterMs } from '../http/retry.ts';
import type { HttpReply, NoAnswer } from '../http/transport.ts';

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
}

/** A 429 or 5xx. After a 5xx the request may have been applied. */
export interface Busy {
  kind: 'busy';
  status: number;
  message: string;
  retryAfterMs?: number;
}

export type Answer = Accepted | Rejected | Busy | NoAnswer;

const optionalText = z.string().optional().catch(undefined);
const errorSchema = z.object({
  success: z.unknown().optional(),
  error: optionalText,
  message: optionalText,
  errors: z
    .record(z.string(), z.union([z.array(z.string()), z.string().transform((text) => [text])]))
    .catch({}),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Decides what a reply means. `hide` takes secrets out of any text that a person may be shown. */
export function readReply(reply: HttpReply, now: Date, hide: (text: string) => string): Answer {
  const { status } = reply;
  const body = parseJson(reply.text);
  const said = errorSchema.safeParse(body).data;
  const text = said?.error || said?.message;
  const message = text ? hide(text) : `OneTouch answered with status ${status} and gave no reason.`;

  if (isBusy(status))
    return { kind: 'busy', status, message, retryAfterMs: retryAfterMs(reply.headers, now) };
  const isOk = status >= 200 && status < 300;
  if (isOk && (typeof body !== 'object' || body === null)) {
    const notData = 'The answer was not OneTouch’s data. A Wi-Fi sign-in page or a proxy may be in the way.';
    return { kind: 'rejected', status, message: notData, details: {} };
  }
  const saysNo = said?.success === undefined ? Boolean(said?.error) : !said.success;
  if (isOk && !saysNo) return { kind: 'accepted', body };
  const details = Object.entries(said?.errors ?? {}).map(([field, texts]) => [hide(field), texts.map(hide)]);
  return { kind: 'rejected', status, message, details: Object.fromEntries(details) };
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

export function readToken(body: unknown): string | undefined {
  return z.object({ access_token: z.string().min(1) }).safeParse(body).data?.access_token;
}

const writeSchema = z.object({ success: z.unknown().optional(), id: idSchema.optional().catch(undefined) });

/** A write's reply, or null when it neither claims success nor names a carer. */
export function readWrite(body: unknown): { id: string | null } | null {
  const said = writeSchema.safeParse(body).data;
  return said?.success || said?.id ? { id: said.id ?? null } : null;
}

const entriesSchema = z.array(z.object({ id: wholeNumber, name: z.string(), type: optionalText }));

export function readEntries(body: unknown): ListEntry[] | undefined {
  return entriesSchema.safeParse(Array.isArray(body) ? body : (body as { data?: unknown }).data).data;
}

const pageSchema = z.object({
  data: z.array(z.unknown()),
  current_page: wholeNumber.optional(),
  last_page: wholeNumber.optional(),
  next_page_url: z.string().nullish(),
});
export type ListPage = z.infer<typeof pageSchema>;

export function readPage(body: unknown): ListPage | undefined {
  return pageSchema.safeParse(body).data;
}
