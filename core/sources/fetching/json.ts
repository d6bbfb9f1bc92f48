import { isSafeNumber, LosslessNumber, parse } from 'lossless-json';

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
