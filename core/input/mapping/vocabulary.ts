export function wordSet(words: string): Set<string> {
  return new Set(words.match(/\S+/g));
}

/** Each word that the rules use, and the other ways in which systems write it. */
const SPELLINGS = {
  employee: `employees emp empl ee staff carer carers caregiver worker personnel colleague associate person
    member pers`,
  number: 'no nos num nbr nr numbers',
  id: 'identifier identification ident',
  reference: 'ref',
  name: 'names nm',
  forename: 'forenames fname',
  surname: 'surnames lname sname',
  date: 'dt dte',
  birth: 'born',
  start: 'started starting starts',
  hire: 'hired hiring rehire',
  join: 'joined joining',
  commence: 'commenced commencement commencing',
  leave: 'leaving leaver left',
  termination: 'terminated terminate term',
  end: 'ended ending finish finished',
  email: 'emails mail',
  phone: 'phones tel telephone ph tele',
  mobile: 'mob cell cellular gsm',
  address: 'addresses addr add',
  line: 'ln lines',
  account: 'acc acct ac accounts',
  sort: 'sorting',
  work: 'business biz',
  preferred: 'pref',
  other: 'alt alternate alternative additional secondary backup',
  second: '2nd',
  first: '1st',
  note: 'notes comment comments remark remarks',
  transport: 'transportation travel',
  recruitment: 'recruiting recruit recruited',
  description: 'desc',
  code: 'cd',
  source: 'src',
  original: 'orig',
  location: 'loc locn locations',
  area: 'areas regions',
  role: 'roles',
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

/** Words that may stand in any heading without changing what the column holds. */
export const FILLER = wordSet(`employee candidate applicant individual your their the of s is a or and
  what please enter current primary main default required mandatory optional details info information data
  value text field profile basic general root uk issued allocated held`);

/** The people whose details most often follow the carer's under the same plain headings. */
export const CONTACT_PEOPLE = wordSet('emergency kin nok ice relationship relation referee guarantor');

/** Words that make a column about somebody else, another time or another thing. */
export const RULED_OUT = new Set([
  ...CONTACT_PEOPLE,
  ...wordSet(`manager managers mgr supervisor supervisors reports reporting approver reviewer recruiter
    interviewer coordinator mentor owner referrer spouse husband wife partner parent guardian mother father child children
    dependant dependants dependent dependents beneficiary doctor gp client clients customer patient employer
    agency supplier contractor accountant school education university
    previous prev former prior old maiden history next created updated modified expiry expires expiration
    probation review absence sickness holiday maternity paternity pension training course qualification
    visa passport permit licence license dbs vetting tax salary compensation benefit benefits loan
    marital middle billing invoice shipping verified verification consent password`),
]);
