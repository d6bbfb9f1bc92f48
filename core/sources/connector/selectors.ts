import LinkHeader from 'http-link-header';
import { isSafeNumber, LosslessNumber, parse } from 'lossless-json';
import { stepsOf } from '../../contract/selector-steps.ts';

export type JsonObject = Record<string, unknown>;

/** A reply, as selectors see it. Header names are in lower case. */
export interface Reply {
  json: unknown;
  headers: Record<string, string>;
}

/** Where a number may have more digits than JavaScript keeps. Text that only looks like one costs time, no more. */
const LONG_NUMBER = /[:,[]\s*-?\d(?:[\d.]{15}|[\d.]*[eE][+-]?\d{3})/;

/** Keeps every digit, and pays for the slower parser only on a page that needs it. Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    if (!LONG_NUMBER.test(text)) return JSON.parse(text);
    return parse(text, null, { parseNumber, onDuplicateKey: ({ newValue }) => newValue });
  } catch {
    return undefined;
  }
}

function parseNumber(digits: string): number | LosslessNumber {
  const fits = /^-?\d+$/.test(digits) ? Number.isSafeInteger(Number(digits)) : isSafeNumber(digits);
  return fits ? Number(digits) : new LosslessNumber(digits);
}

/** A number too long for JavaScript is an object here, but stands for a plain value. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLongNumber(value);
}

export function isLongNumber(value: object): boolean {
  return value instanceof LosslessNumber;
}

export function isPlain(value: unknown): boolean {
  return value !== undefined && value !== null && !Array.isArray(value) && !isObject(value);
}

/** Headers hold only text, so plain values are compared as text. */
export function isSame(one: unknown, other: unknown): boolean {
  return isPlain(one) && isPlain(other) ? String(one) === String(other) : one === null && other === null;
}

/** The lists of names that a path may mean when it passes through every item of a list: `a.b` may be one name. */
export function readingsOf(path: string): string[][] {
  const names = stepsOf(path).filter((step) => typeof step === 'string');
  return names.length > 1 && !path.includes('*') ? [names, [path]] : [names];
}

/** Makes the function that follows a path. It gives undefined where the path leads nowhere. */
export function follower(path: string): (start: unknown) => unknown {
  const steps = stepsOf(path);
  return (start) => {
    if (steps.length > 1 && isObject(start) && Object.hasOwn(start, path)) return start[path];
    let value = start;
    for (const step of steps) {
      if (Array.isArray(value)) value = /^-?\d+$/.test(String(step)) ? value.at(Number(step)) : undefined;
      else value = isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
    }
    return value;
  };
}

export function select({ json, headers }: Reply, selector: string): unknown {
  const [, kind, name = ''] =
    /^(header|link):\s*(.+)$/i.exec(selector)?.map((part) => part.toLowerCase()) ?? [];
  if (kind === 'header') return headers[name];
  if (kind === 'link') return LinkHeader.parse(headers.link ?? '').rel(name)[0]?.uri;
  return follower(selector)(json);
}

/** Where a reply's records are, without the `?` that also allows a bare list. Empty means the whole reply. */
export function recordsPathOf({ records = '' }: { records?: string }): string {
  return records.replace(/\?$/, '');
}
