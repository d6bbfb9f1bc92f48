import { type ByField, type CarerValues, type Field, fieldEntries } from '../../contract/fields.ts';
import { DEFAULT_STATUS_ID } from './contents.ts';
import type { Ways } from './ways.ts';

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

function storedText(sent: string, field: Field, ways: Ways): string {
  const tidy = TIDIERS[field] ?? String;
  const text = ways.has('tidies-values') ? tidy(sent.trim().replace(/\s+/g, ' ')) : sent;
  return ways.has('cuts-text') && !field.endsWith('_email') ? asLatin1(text).slice(0, 30) : text;
}

/** What a server with these ways stores for the values sent. An update also gives the carer's values `before` it. */
export function storedValues(sent: CarerValues, ways: Ways, before?: CarerValues): CarerValues {
  const stored = { ...sent };
  for (const [field, value] of fieldEntries(sent))
    if (typeof value === 'string' && field !== 'external_id') stored[field] = storedText(value, field, ways);
  if (!before) return stored;
  if (ways.has('resets-status')) stored.status ??= DEFAULT_STATUS_ID;
  if (ways.has('ignores-status')) stored.status = before.status;
  if (ways.has('ignores-email')) stored.primary_email = before.primary_email;
  return stored;
}
