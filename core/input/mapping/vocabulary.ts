export function wordSet(words: string): Set<string> {
  return new Set(words.match(/\S+/g));
}

/** Each word that the rules use, and the other ways in which systems write it. Plurals need no entry. */
const SPELLINGS = {
  employee: `emp empl ee staff carer caregiver worker personnel colleague associate person
    member pers people learner cw`,
  number: 'no nos num nbr nr',
  id: 'identifier identification ident',
  reference: 'ref',
  name: 'nm',
  forename: 'fname',
  surname: 'lname sname',
  date: 'dt dte',
  birth: 'born',
  start: 'started starting begin began',
  hire: 'hired hiring rehire',
  join: 'joined joining',
  commence: 'commenced commencement commencing',
  leave: 'leaving leaver left',
  termination: 'terminated terminate term',
  end: 'ended ending finish finished',
  email: 'mail',
  phone: 'tel telephone ph tele',
  mobile: 'mob cell cellular gsm',
  address: 'addr add',
  line: 'ln',
  account: 'acc acct ac',
  sort: 'sorting',
  work: 'business biz worked working',
  base: 'based',
  cover: 'covered',
  permanent: 'perm',
  hear: 'heard',
  personal: 'own',
  preferred: 'pref',
  zip: 'pcode',
  find: 'found',
  other: 'alt alternate alternative additional secondary backup',
  second: '2nd',
  first: '1st',
  note: 'comment remark',
  transport: 'transportation travel',
  recruitment: 'recruiting recruit recruited rec',
  description: 'desc',
  code: 'cd',
  source: 'src',
  advert: 'ad advertising advertised',
  original: 'orig',
  location: 'loc locn',
  evening: 'eve',
  contact: 'reach',
  organisation: 'organization org',
  centre: 'center',
  1: 'one 01',
  2: 'two 02',
  3: 'three 03',
  4: 'four 04',
};

export const STANDARD_WORDS = new Map(
  Object.entries(SPELLINGS).flatMap(([word, others]) =>
    [...wordSet(others)].map((other) => [other, word] as const),
  ),
);

/** What a heading calls the person whom the row is about. */
export const CARER = wordSet('employee candidate applicant individual');

/** A pattern for what an office calls somebody whom it cares for. */
export const CLIENT = '(?:client|customer|patient|resident|service user)';

/** A question that starts with one of these, as “Do you drive?” does, is answered with yes or no. */
export const HELPING_VERBS = wordSet('is are was were has have do does did can could will would should');

/** Words that may stand in any heading without changing what the column holds, as in “Which office are you at?”. */
export const FILLER = new Set([
  ...CARER,
  ...HELPING_VERBS,
  ...wordSet(`the a an this any s d or and of as at in on to for with about what which when where how be been
    you your they their we us our it there`),
  ...wordSet(`please enter give tell select choose like want wanted use used applied applying offered know appears usual usually normal normally
    current currently primary main default confirmed required mandatory optional issued allocated assigned held`),
  ...wordSet('details info information data value text field profile basic general root'),
]);

/** The people whose details most often follow the carer's under the same plain headings. */
export const CONTACT_PEOPLE = wordSet(
  'emergency emerg ec kin nok ice relationship relation referee guarantor',
);

/** Words that make a column about somebody else, another time or another thing. */
export const RULED_OUT = new Set([
  ...CONTACT_PEOPLE,
  ...wordSet(`manager mgr leader assessor buddy supervisor reports reporting approver reviewer recruiter
    interviewer coordinator mentor owner referrer spouse husband wife partner parent guardian mother father child children
    dependant dependent beneficiary doctor gp client customer patient su resident employer
    agency supplier contractor accountant school education university
    previous prev former prior old maiden history next created updated modified expiry expires expiration
    probation review absence sickness holiday maternity paternity pension training course qualification
    visa passport permit licence license dbs vetting compensation benefit loan
    marital middle billing invoice shipping verified verification consent password`),
]);
