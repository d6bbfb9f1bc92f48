import { z } from 'zod';

interface FieldInfo {
  label: string;
  /** `list` fields take an ID (a JSON number) or a name (a JSON string). */
  kind: 'text' | 'date' | 'boolean' | 'list';
  group: 'Required' | 'Personal' | 'Contact' | 'Address' | 'Work' | 'Bank';
  /** Masked on screen until asked for. */
  sensitive?: boolean;
}

const catalogue = {
  external_id: { label: 'Staff ID', kind: 'text', group: 'Required' },
  firstname: { label: 'First name', kind: 'text', group: 'Required' },
  lastname: { label: 'Surname', kind: 'text', group: 'Required' },
  title: { label: 'Title', kind: 'text', group: 'Personal' },
  known_as: { label: 'Known as', kind: 'text', group: 'Personal' },
  dob: { label: 'Date of birth', kind: 'date', group: 'Personal' },
  sex: { label: 'Sex', kind: 'text', group: 'Personal' },
  nationality: { label: 'Nationality', kind: 'text', group: 'Personal' },
  ni_number: { label: 'NI number', kind: 'text', group: 'Personal', sensitive: true },
  pps: { label: 'PPS number', kind: 'text', group: 'Personal', sensitive: true },
  primary_email: { label: 'Email', kind: 'text', group: 'Contact' },
  secondary_email: { label: 'Second email', kind: 'text', group: 'Contact' },
  unique_email: { label: 'Email must be unique', kind: 'boolean', group: 'Contact' },
  phone_mobile: { label: 'Mobile', kind: 'text', group: 'Contact' },
  phone_home: { label: 'Home phone', kind: 'text', group: 'Contact' },
  phone_work: { label: 'Work phone', kind: 'text', group: 'Contact' },
  address: { label: 'Address', kind: 'text', group: 'Address' },
  town: { label: 'Town', kind: 'text', group: 'Address' },
  county: { label: 'County', kind: 'text', group: 'Address' },
  postcode: { label: 'Postcode', kind: 'text', group: 'Address' },
  country: { label: 'Country', kind: 'text', group: 'Address' },
  date_start: { label: 'Start date', kind: 'date', group: 'Work' },
  position: { label: 'Position', kind: 'list', group: 'Work' },
  location: { label: 'Location', kind: 'list', group: 'Work' },
  branch: { label: 'Branch', kind: 'list', group: 'Work' },
  area: { label: 'Area', kind: 'list', group: 'Work' },
  status: { label: 'Status', kind: 'list', group: 'Work' },
  recruitment_source: { label: 'Recruitment source', kind: 'list', group: 'Work' },
  transport_type: { label: 'Transport', kind: 'list', group: 'Work' },
  comment: { label: 'Comment', kind: 'text', group: 'Work' },
  bank_account_name: { label: 'Bank account name', kind: 'text', group: 'Bank', sensitive: true },
  bank_sort_code: { label: 'Sort code', kind: 'text', group: 'Bank', sensitive: true },
  bank_account_number: { label: 'Bank account number', kind: 'text', group: 'Bank', sensitive: true },
  bank_iban: { label: 'IBAN', kind: 'text', group: 'Bank', sensitive: true },
} as const satisfies Record<string, FieldInfo>;

/** A carer field, under the name that OneTouch gives it. */
export type Field = keyof typeof catalogue;

export const FIELDS: Record<Field, FieldInfo> = catalogue;
/** Every field, in the order that screens and result files use. `Carer.givenBy` is stored by place, so add new ones last. */
export const FIELD_NAMES = Object.keys(catalogue) as [Field, ...Field[]];
export const REQUIRED_FIELDS = FIELD_NAMES.filter((field) => FIELDS[field].group === 'Required');
export const SENSITIVE_FIELDS = FIELD_NAMES.filter((field) => FIELDS[field].sensitive);
/** A new sort code with the old account number, or the other way round, would be nobody's account. */
export const OTHER_HALF: ByField<Field> = {
  bank_sort_code: 'bank_account_number',
  bank_account_number: 'bank_sort_code',
};
/** The fields that say who a person is. */
export const IDENTIFYING_FIELDS: Field[] = [
  'external_id',
  'firstname',
  'lastname',
  'dob',
  'ni_number',
  'pps',
  'primary_email',
  'phone_mobile',
];

/** The columns of the template, and of a download. */
export const TEMPLATE_FIELDS = FIELD_NAMES.filter((field) => field !== 'unique_email');
export const fieldSchema = z.enum(FIELD_NAMES);

export function isField(name: string): name is Field {
  return Object.hasOwn(catalogue, name);
}

export function isBankField(field: Field): boolean {
  return FIELDS[field].group === 'Bank';
}

export type ByField<T> = Partial<Record<Field, T>>;
export type FieldValue = string | number | boolean;
/** A carer as it is sent. Empty values are absent. */
export type CarerValues = ByField<FieldValue>;

export function fieldEntries<T>(record: ByField<T>): [Field, T][] {
  return Object.entries(record) as [Field, T][];
}

/** The fields whose choices OneTouch can list. Branches and transport types have no known list. */
export const LISTED_FIELDS = ['location', 'area', 'position', 'status', 'recruitment_source'] as const;
export type ListedField = (typeof LISTED_FIELDS)[number];

export interface ListEntry {
  id: number;
  name: string;
  /** A status's type, such as Active or Archived. */
  type?: string;
}

/** An account's lists. A field is absent when it has no list or the list could not be read. */
export type AccountLists = ByField<ListEntry[]>;

/** The status that a carer who has come back is given, where their row has none. */
export function activeStatus({ status = [] }: AccountLists): ListEntry | undefined {
  const active = status.filter(({ type }) => type?.toLowerCase() === 'active');
  return active.find(({ name }) => name.toLowerCase() === 'active') ?? active[0];
}

export function archivedStatuses({ status = [] }: AccountLists): ListEntry[] {
  return status.filter(({ type }) => type?.toLowerCase() === 'archived');
}

/** The status for a leaver, where the account has only one archived status or one that is plainly meant for that. */
export function leaverStatus(lists: AccountLists): ListEntry | undefined {
  const archived = archivedStatuses(lists);
  return archived.length === 1
    ? archived[0]
    : archived.find(({ name }) => /^(left|leaver|archived)$/i.test(name));
}
