import type { Field } from '../../contract/fields.ts';

/** What a column can hold: a field, or something that the other columns turn into fields. */
export type Meaning = Field | 'fullName' | 'addressLine' | 'building' | 'leavingDate';

interface HeadingRule {
  /**
   * What the column is called, surest first, in the standard words of vocabulary.ts. A heading needs every
   * word of a name, in any order; `a|b` is either word.
   */
  names: string[];
  /** The only other words that the heading may have, apart from filler and a second name, as in “Town/City”. */
  allows?: string;
}

const NAME = 'name legal official full personal';
const PHONE = 'user phone number contact personal private best preferred uk 1';
const EMAIL = 'user address contact id';
const HOME =
  'address home residential residence permanent personal private postal mailing contact physical live uk';
const BANK = 'bank account banking building society soc payment personal uk 1';
const LISTED = 'name description label long short';

export const HEADING_RULES: Partial<Record<Meaning, HeadingRule>> = {
  external_id: {
    names: [
      'external id|reference|number|code|key',
      'employee number|reference|code',
      'employee id',
      'payroll|works|pay|salary number|reference|id',
      'payroll code',
      'personal reference',
      'unique id|reference|number|code|key',
      'hr|hris|employment|clock|file number|reference',
      'hr|hris|internal|export|import id|code',
      'eid|urn|pernr',
      'employee uid|uuid',
      'candidate|applicant|user|badge|resource id|number|reference',
      'id',
      'reference|code|number',
    ],
    allows: 'unique payroll system internal number company',
  },
  firstname: {
    names: ['first|given|christian|fore name', 'forename', 'first|given'],
    allows: `${NAME} user 1`,
  },
  lastname: {
    names: ['surname', 'last|family name', 'last', 'second name'],
    allows: `${NAME} user`,
  },
  fullName: {
    names: [
      'full|legal|complete name',
      'name',
      'employee|applicant|candidate',
      'display name',
      'surname|last forename|first',
    ],
    allows: NAME,
  },
  title: {
    names: ['salutation|honorific', 'title', 'prefix', 'form address', 'mr mrs'],
    allows: 'name personal courtesy legal mr mrs ms miss',
  },
  known_as: {
    names: [
      'name like|prefer',
      'known as',
      'preferred|nick|familiar|informal|chosen name|forename',
      'alias|aka',
      'goes by',
      'badge name',
      'called',
      'call you',
    ],
    allows: 'name first given also preferred',
  },
  dob: { names: ['birth date|day|on', 'dob', 'birth'], allows: 'personal' },
  sex: {
    names: ['sex|gender', 'male female', 'm f'],
    allows: 'legal personal code hmrc birth identity self key description',
  },
  nationality: { names: ['nationality', 'citizenship'], allows: 'country personal name description code 1' },
  ni_number: {
    names: ['ni|nino|nin', 'national|nat insurance|ins'],
    allows: 'number personal uk',
  },
  pps: { names: ['pps|ppsn', 'personal public service', 'rsi|prsi number'], allows: 'number irish' },
  primary_email: {
    names: ['email', 'work|company|corporate email', 'personal|home|private email'],
    allows: `${EMAIL} 1 preferred login payslip`,
  },
  secondary_email: {
    names: ['other|second|2 email', 'personal|home|private email', 'work|company|corporate email'],
    allows: `${EMAIL} personal`,
  },
  unique_email: { names: ['unique email'], allows: 'must' },
  phone_mobile: {
    names: ['mobile', 'work|company mobile', 'phone', 'contact|best number'],
    allows: `${PHONE} home sms daytime`,
  },
  phone_home: {
    names: [
      'home|evening phone|number',
      'house|residence phone',
      'landline',
      'land line',
      'phone',
      'contact|best number',
      'other|second|2 phone',
    ],
    allows: `${PHONE} home`,
  },
  phone_work: {
    names: [
      'work|works|office|company|desk phone|landline',
      'work|office contact number',
      'work|company mobile',
      'ddi',
      'direct dial|line',
    ],
    allows: 'phone number contact direct daytime office work 1',
  },
  address: {
    names: ['house number street', 'address|street 1|first', 'street', 'address', 'line 1'],
    allows: `${HOME} street line full name house`,
  },
  addressLine: {
    names: ['address|street|line 2|3|4|5|second|third', 'townland|locality'],
    allows: `${HOME} street line`,
  },
  building: {
    names: ['house|building|flat|apartment|apt number|name', 'street number', 'flat|apartment|apt|suite'],
    allows: `${HOME} name number`,
  },
  town: {
    names: ['town|city', 'locality|municipality', 'suburb|village', 'lives in'],
    allows: `${HOME} post name nearest line 3 4`,
  },
  county: {
    names: ['county', 'co', 'state|province', 'region'],
    allows: `${HOME} territory name code line 4 5`,
  },
  postcode: {
    names: ['post|postal|zip|eir|p code', 'zip'],
    allows: `${HOME} line 5`,
  },
  country: { names: ['country'], allows: `${HOME} name code key iso region description` },
  date_start: {
    names: [
      'start|hire|join|commence date|on',
      'doj|doh',
      'employed|employment|engaged|engagement|appointment|appointed|entry|recruitment date',
      'employed|employee|us from|since',
      'first day|shift',
      'date in post',
      'start|hire|join|commence',
    ],
    allows:
      'date employment work job company contract original continuous service latest most recent actual agreed proposed legal employer organisation from',
  },
  leavingDate: {
    names: [
      'leave|termination|cessation|exit|departure|separation|resignation|ceased date|on',
      'last day',
      'last work day|date',
      'employment|contract end',
      'end date',
      'dol',
    ],
    allows: 'employment work date company actual service',
  },
  position: {
    names: [
      'job|position|post|work|vacancy title',
      'position',
      'post name|description',
      'job role',
      'designation|occupation',
      'role|job|post',
      'applied|applying for',
      'title',
    ],
    allows: `${LISTED} job employment local`,
  },
  location: {
    names: ['location', 'site|workplace', 'place work', 'office|base', 'location|site id|code'],
    allows: `${LISTED} work office home base job employment service from`,
  },
  branch: {
    names: ['branch', 'branch id|code'],
    allows: `${LISTED} work home office nearest local from managing hire vacancy`,
  },
  area: {
    names: ['area', 'zone|patch|territory|round', 'region|locality', 'area id'],
    allows: `${LISTED} work care service preferred cover run hse cho sub geographical geographic operational`,
  },
  status: {
    names: ['status', 'employment|work|position status|state', 'active|current inactive|leave', 'status id'],
    allows: `${LISTED} user assignment lifecycle`,
  },
  recruitment_source: {
    names: [
      'recruitment|hire|application|referral|sourcing|advert|lead source|channel',
      'source',
      'recruitment|hire via|from|through|method|how',
      'how|where hear|find|advert',
      'hear|find us',
      'came from',
    ],
    allows: `${LISTED} id see out from via job role vacancy`,
  },
  transport_type: {
    names: ['transport', 'vehicle type', 'driver|car walker|walk', 'get work|about|around'],
    allows: `${LISTED} id type mode method means form work call visit between around get bus by personal`,
  },
  comment: {
    names: ['note', 'other info|information', 'anything else'],
    allows: 'other internal hr office admin gen action',
  },
  bank_account_name: {
    names: ['account name|holder', 'payee', 'card name'],
    allows: `${BANK} name holder`,
  },
  bank_sort_code: {
    names: ['sort code', 'nsc', 'bank sort|reg', 'bank code'],
    allows: `${BANK} branch national number`,
  },
  bank_account_number: { names: ['account number', 'bank account'], allows: BANK },
  bank_iban: { names: ['iban', 'international account number'], allows: `${BANK} number code` },
};
