import { type ByField, type Field, fieldEntries } from '../../contract/fields.ts';
import { isIban, isMobile, isNiNumber, isPostcode, isPpsNumber } from '../checks/formats.ts';
import { isTitle } from './full-name.ts';
import type { Meaning } from './heading-rules.ts';
import { wordSet } from './vocabulary.ts';

type Test = (value: string) => boolean;

/** The fraction of values that pass; 0 when there are none. */
export function share<Value>(values: Value[], test: (value: Value) => boolean): number {
  return values.length === 0 ? 0 : values.filter(test).length / values.length;
}

/** Whether the average value occurs more than twice. A list that was pasted in twice does not count as repeating. */
function mostlyRepeats(values: string[]): boolean {
  return new Set(values).size < values.length / 2;
}

const isEmailLike: Test = (value) => /^[^\s@]+@[^\s@]+$/.test(value);
export const isYesOrNo: Test = (value) => /^(yes|no|y|n|true|false)$/i.test(value);
const hasDigit: Test = (value) => /\d/.test(value);
const isDate: Test = (value) => /^(\d\d?[/.-]\d\d?[/.-](19|20)\d\d|(19|20)\d\d-\d\d-\d\d)\b/.test(value);
/** A rota's "Start" is a time of day. */
const mayBeDate: Test = (value) => hasDigit(value) && !/^\d\d?:\d\d(:\d\d)?( ?[ap]m)?$/i.test(value);
const isWords: Test = (value) => /\p{L}/u.test(value) && !isEmailLike(value);
const isContractType: Test = (value) =>
  /full.?time|part.?time|permanent|casual|zero.hour|fixed.term/i.test(value);
/** The status of a marriage, a check, a course, a post, or a line in an upload to another system. */
const isOtherStatus: Test = (value) =>
  /^(single|married|divorced|widowed|separated|clear(ed)?|valid|expired|passed|booked|completed?|occupied|filled|vacant|update|no ?change|unchecked)$/i.test(
    value,
  );

export const areOtherStatuses = (values: string[]) => share(values, isOtherStatus) > 0.5;

/** A loose test for each meaning. When hardly any value passes, the heading has misled. */
const PLAUSIBLE: Partial<Record<Meaning, Test>> = {
  external_id: (value) => !isYesOrNo(value) && !isMobile(value),
  firstname: isWords,
  lastname: isWords,
  fullName: (value) => isWords(value) && !hasDigit(value) && !isYesOrNo(value),
  dob: hasDigit,
  date_start: mayBeDate,
  leavingDate: mayBeDate,
  ni_number: (value) => /\d{3}|\d\d \d\d/.test(value) && !isPpsNumber(value) && !/^\d+\.\d+$/.test(value),
  pps: (value) => hasDigit(value) && !isNiNumber(value),
  primary_email: isEmailLike,
  secondary_email: isEmailLike,
  phone_mobile: hasDigit,
  phone_home: hasDigit,
  phone_work: hasDigit,
  address: (value) => !isEmailLike(value),
  county: (value) => !/^(active|inactive|archived|pending|enabled|disabled)$/i.test(value),
  position: (value) => !isTitle(value) && !isPostcode(value),
  status: (value) => !isContractType(value),
  transport_type: (value) => !isYesOrNo(value),
  bank_sort_code: (value) => /\d\d\W?\w+\W?\d/.test(value),
  bank_account_number: (value) => hasDigit(value) && !isIban(value),
};

/** Excel turns some staff IDs and sort codes into dates, which their rows' checks then report. */
const MAY_BE_DATES: Meaning[] = ['dob', 'date_start', 'leavingDate', 'external_id', 'bank_sort_code'];

/** Whether a column's values rule out its heading's meaning. Staff IDs may repeat only as the `nameCount` names do. */
export function valuesContradict(meaning: Meaning, values: string[], nameCount: number): boolean {
  if (meaning === 'external_id' && mostlyRepeats(values))
    return nameCount < 2 || new Set(values).size < nameCount;
  if (meaning !== 'status' && meaning !== 'unique_email' && share(values, isYesOrNo) === 1) return true;
  if (!MAY_BE_DATES.includes(meaning) && share(values, isDate) === 1) return true;
  if (meaning === 'status' && areOtherStatuses(values)) return true;
  const test = PLAUSIBLE[meaning];
  // One or two odd values are likelier to be mistakes, which the row checks will point out.
  return test !== undefined && values.length > 2 && share(values, test) < 0.2;
}

const JOB =
  /\b(carer|care ?giver|assistant|worker|hca|nurse|co-?ordinator|manager|supervisor|leader)\W*(\(.*)?$/i;
export const isPersonsName: Test = (value) =>
  /^\p{Lu}[^\d\s]*( \p{Lu}[^\d\s]*)+$/u.test(value) && !JOB.test(value) && !isContractType(value);
const TRANSPORT =
  /^((own )?car( driver)?|(non.)?driver|walk(s|er|ing)?|on foot|bus|public transport|bi(ke|cycle)|cycl(e|ist))$/i;
const JOB_ADVERT =
  /\b(indeed|facebook|linkedin|job ?(centre|board|fair)|word of mouth|referral|friend|website|leaflet)\b/i;
const SHORT_DATE = /^[0-3]\d-(0[1-9]|1[0-2])-|-(0[1-9]|1[0-2])-[0-3]\d$/;
const TELLING_SHARE = 0.8;
/** Headings that are sometimes over leaving dates, and sometimes over Yes and No. */
const HAS_LEFT = /^(left|leaver|finished|terminated|resigned)\W*$/i;

/** The fields whose values look like nothing else in a staff list. */
const TELLTALES: [Meaning, Test][] = [
  ['ni_number', isNiNumber],
  ['pps', isPpsNumber],
  ['bank_iban', isIban],
  ['bank_sort_code', (value) => /^\d\d-\d\d-\d\d$/.test(value) && !SHORT_DATE.test(value)],
  ['primary_email', isEmailLike],
  // A staff number such as E001234 has the shape of an Eircode.
  ['postcode', (value) => isPostcode(value) && !/^[a-z]\d+$/i.test(value)],
];
/** The words that usually belong to a field, but also to other things, such as a referee's job. */
const LIKELY_WORDS: ByField<RegExp> = {
  position: JOB,
  transport_type: TRANSPORT,
  recruitment_source: JOB_ADVERT,
};

/** The field that values of this shape must be, under a heading that names no field. Repeated values are no carer's. */
export function meaningOfValues(values: string[], heading: string): Meaning | undefined {
  if (HAS_LEFT.test(heading) && share(values, isDate) > 0.5) return 'leavingDate';
  if (mostlyRepeats(values)) return undefined;
  return TELLTALES.find(([, test]) => share(values, test) >= TELLING_SHARE)?.[0];
}

/** The field that the values suggest, though not surely enough to map it. */
export function likelyFieldOf(values: string[]): Field | undefined {
  const fits = (words: RegExp) => share(values, (value) => words.test(value)) >= TELLING_SHARE;
  return fieldEntries(LIKELY_WORDS).find(([, words]) => fits(words))?.[0];
}

export function areLandlines(values: string[]): boolean {
  return share(values, (value) => /^\(?0/.test(value) && !/^00/.test(value) && !isMobile(value)) > 0.5;
}

const COUNTIES =
  wordSet(`anglesey angus argyll avon berks borders bucks cambs ceredigion clare cleveland clwyd
  cornwall cumbria devon dorset down dyfed essex fermanagh fife glamorgan glos gwent gwynedd hants herts highland iow
  humberside kent kerry lancs laois leics leitrim lincs lothian louth mayo meath merseyside middlesex middx midlands
  midlothian norfolk northants northumberland notts offaly oxon powys rutland somerset staffs strathclyde suffolk
  surrey sussex tyrone westmeath wilts worcs yorks`);
/** Counties that are also the names of towns. */
const COUNTY_TOWNS =
  wordSet(`antrim armagh carlow cavan cork donegal dublin durham galway kildare kilkenny limerick
  londonderry longford monaghan roscommon sligo tipperary waterford wexford wicklow`);

export function isCounty(value: string): boolean {
  const text = value.toLowerCase().replace(/\.$/, '');
  return (
    /^(co\.|co |county |(greater|gtr\.?) (london|manchester)$|rhondda cynon|vale of glam|isle of wight$|tyne (and|&) wear$)|shire$/.test(
      text,
    ) || COUNTIES.has(text.replace(/^(north|south|east|west|mid|[nsew]\.?) /, ''))
  );
}

export function isCountyTown(value: string): boolean {
  return COUNTY_TOWNS.has(value.toLowerCase());
}

export function isCountry(value: string): boolean {
  return /^(u\.?k|gbr?|irl|roi|united kingdom|great britain|england|scotland|wales|(northern |n\.? ?|republic of )?ireland|[eé]ire)\.?$/i.test(
    value,
  );
}

export function isStreet(value: string): boolean {
  return /^\d|\b(road|rd|street|st|lane|avenue|ave|close|drive|way|court|crescent|terrace|place|park|gardens|grove|square|row|estate|house|cottage|flat|apartment|apt|unit|floor|block)\b/i.test(
    value,
  );
}
