// The command's help lists these, so this file imports nothing.

/** The ways in which the real OneTouch may differ from our guess, and which the practice one can take on. */
export const WAYS = {
  'own-id-lookup': 'looks a carer up by its own ID, not the staff ID',
  'own-id-update': 'updates a carer by its own ID, not the staff ID',
  'update-in-body': 'updates at POST carer/update, with the ID in the body',
  'update-by-put': 'updates with PUT',
  'nested-paging': 'puts its paging under links and meta',
  'shifting-list': 'repeats one carer on each later page, and misses another',
  'hides-archived': 'leaves archived carers out of the list',
  'wraps-in-data': 'wraps a record, or a new ID, in data',
  'success-as-text': 'refuses with status 200 and success "false"',
  'tidies-values': 'tidies phone numbers, capitals, spaces and sex',
  'uk-dates': 'shows dates as 01/06/1990',
  'utc-dates': 'shows dates as London’s midnight, in UTC',
  'expiry-403': 'answers an expired token with 403',
  'expiry-redirect': 'answers an expired token with a redirect to a login page',
  'wifi-page': 'now and then, a Wi-Fi page answers for a list',
  'lists-down': 'now and then, a list is answered with 503',
  'query-error': 'answers a bad row with a 500 that quotes its SQL',
  'slash-404': 'answers 404 to an address with a / in the staff ID',
  'blanks-omitted': 'blanks the fields that an update leaves out',
  'hides-location': 'never shows a carer’s location or branch',
  'ignores-page-size': 'ignores a request for larger pages',
  'refuses-page-size': 'refuses a request for larger pages',
  'masks-numbers': 'shows bank, NI and PPS numbers masked, as **-**-84',
  'escapes-text': 'shows O’Neill as O&#039;Neill',
  'resets-status': 'sets the status to Active when an update leaves it out',
  'ignores-email': 'ignores the email in an update',
  'ignores-status': 'ignores the status in an update',
  'cuts-text': 'cuts text to 30 characters, and stores Ł as ?',
  'lagging-replica': 'shows carers as they were four seconds ago',
  'merges-by-email': 'merges a new carer into one with the same email',
  'numeric-staff-ids': 'stores the staff ID 007 as the number 7',
  'redirects-rejections': 'answers a bad row with a redirect',
  'named-lists': 'puts each list under its own name, such as carers',
} as const;

export type Way = keyof typeof WAYS;
export type Ways = ReadonlySet<Way>;

export const WAY_NAMES = Object.keys(WAYS) as Way[];

/** Each pair is two answers to one question. */
const EXCLUSIVE: [Way, Way][] = [
  ['update-in-body', 'update-by-put'],
  ['uk-dates', 'utc-dates'],
  ['expiry-403', 'expiry-redirect'],
  ['wifi-page', 'lists-down'],
  ['ignores-page-size', 'refuses-page-size'],
  ['resets-status', 'ignores-status'],
  ['resets-status', 'blanks-omitted'],
  ['redirects-rejections', 'success-as-text'],
  ['redirects-rejections', 'query-error'],
];

export function isWay(name: string): name is Way {
  return Object.hasOwn(WAYS, name);
}

/** Why one server cannot have all of these ways, or null if it can. */
export function clashAmong(ways: readonly Way[]): string | null {
  const pair = EXCLUSIVE.find((exclusive) => exclusive.every((way) => ways.includes(way)));
  return pair ? `${pair.join(' and ')} cannot be used together.` : null;
}
