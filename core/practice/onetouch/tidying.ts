import { type ByField, type CarerValues, type Field, fieldEntries } from '../../contract/fields.ts';
import { DEFAULT_STATUS_ID } from './contents.ts';
import type { Way, Ways } from './ways.ts';

const compact = (text: string) => text.replaceAll(' ', '');
const international = (phone: string) => phone.replace(/[ ()-]/g, '').replace(/^0/, '+44');
const asLatin1 = (text: string) => text.replace(/[\u0100-\u{10ffff}]/gu, '?');
const lowerCase = (text: string) => text.toLowerCase();
/** As PHP's `ucwords(strtolower(…))`, which makes McSample into Mcsample. */
const capitalised = (text: string) =>
  text.toLowerCase().replace(/(?<=^| )\p{L}/gu, (letter) => letter.toUpperCase());

const TIDIERS: ByField<(text: string) => string> = {
  firstname: capitalised,
  lastname: capitalised,
  known_as: capitalised,
  town: capitalised,
  sex: (text) => (/^(fe)?male$/i.test(text) ? text.charAt(0).toUpperCase() : text),
  ni_number: (text) => compact(text).toUpperCase(),
  postcode: (text) => compact(text).toUpperCase(),
  primary_email: lowerCase,
  secondary_email: lowerCase,
  phone_mobile: international,
  phone_home: international,
  phone_work: international,
};

/** How each way changes a text before storing it. The staff ID is never changed here. */
const STORED_TEXT: [Way, (text: string, field: Field) => string][] = [
  ['tidies-values', (text, field) => (TIDIERS[field] ?? String)(text.trim().replace(/\s+/g, ' '))],
  ['cuts-text', (text, field) => (field.endsWith('_email') ? text : asLatin1(text).slice(0, 30))],
];

/** What each way stores in an update, in place of the values that were sent. */
const UPDATE_OVERRIDES: [Way, (sent: CarerValues, before: CarerValues) => CarerValues][] = [
  ['resets-status', ({ status = DEFAULT_STATUS_ID }) => ({ status })],
  ['ignores-status', (_, { status }) => ({ status })],
  ['ignores-email', (_, { primary_email }) => ({ primary_email })],
];

/** What a server with these ways stores for the values sent. An update also gives the carer's values `before` it. */
export function storedValues(sent: CarerValues, ways: Ways, before?: CarerValues): CarerValues {
  const stored = { ...sent };
  for (const [way, change] of STORED_TEXT)
    for (const [field, value] of ways.has(way) ? fieldEntries(stored) : [])
      if (typeof value === 'string' && field !== 'external_id') stored[field] = change(value, field);
  for (const [way, override] of UPDATE_OVERRIDES)
    if (before && ways.has(way)) Object.assign(stored, override(sent, before));
  return stored;
}

/** What a server with the way `tidies-values` stores: the same meaning, in its own form. */
export const tidied = (values: CarerValues) => storedValues(values, new Set(['tidies-values']));
