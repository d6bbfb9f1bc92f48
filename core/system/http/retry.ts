import type { HttpReply } from './transport.ts';

export const MAX_ATTEMPTS = 5;
const FIRST_BACKOFF_MS = 500;
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_RESET_WAIT_MS = 15 * 60_000;

export function isBusy(status: number): boolean {
  return status === 429 || status >= 500;
}

/** How long to wait after the given attempt, counted from 1. */
export function backoffMs(attempt: number, retryAfterMs = 0): number {
  return Math.max(FIRST_BACKOFF_MS * 2 ** (attempt - 1), retryAfterMs);
}

/** Reads `Retry-After`, which is seconds or a date. */
export function retryAfterMs(headers: HttpReply['headers'], now: Date): number | undefined {
  const header = headers['retry-after'];
  if (typeof header !== 'string') return undefined;
  const waitMs = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now.getTime();
  return Number.isNaN(waitMs) ? undefined : Math.min(Math.max(waitMs, 0), MAX_RETRY_AFTER_MS);
}

/** For a source: `Retry-After` or else, at a 429, when its limit starts again, in seconds from now or since 1970. */
export function askedWaitMs({ status, headers }: HttpReply, now: Date): number | undefined {
  const reset =
    status === 429 ? Number(headers['ratelimit-reset'] ?? headers['x-ratelimit-reset']) : Number.NaN;
  const asMs = reset > 1e12 ? reset : reset * 1000;
  const waitMs = asMs > 1e12 ? asMs - now.getTime() : asMs;
  return retryAfterMs(headers, now) ?? (waitMs > 0 ? Math.min(waitMs, MAX_RESET_WAIT_MS) : undefined);
}
