import type { CarerValues, ListEntry } from '../../contract/fields.ts';

function entries(firstId: number, names: string[]): ListEntry[] {
  return names.map((name, index) => ({ id: firstId + index, name }));
}

/** Branches and transport types are known to the server but, as at OneTouch, no route lists them. */
export const PRACTICE_LISTS = {
  location: entries(11, ['Northfield', 'Riverside', 'Hillcrest']),
  branch: entries(21, ['Main Office', 'Harbour Office']),
  area: entries(31, ['North', 'South', 'East', 'West', 'Town Centre']),
  position: entries(41, [
    'Care Assistant',
    'Senior Carer',
    'Care Coordinator',
    'Live-in Carer',
    'Team Leader',
  ]),
  status: [
    { id: 51, name: 'Active', type: 'Active' },
    { id: 52, name: 'On Leave', type: 'Inactive' },
    { id: 53, name: 'Onboarding', type: 'Pending' },
    { id: 54, name: 'Left', type: 'Archived' },
    { id: 55, name: 'Retired', type: 'Archived' },
  ],
  recruitment_source: entries(61, ['Job Board', 'Referral', 'Website', 'Agency']),
  transport_type: entries(71, ['Car', 'Bicycle', 'Public Transport', 'Walking']),
} satisfies Record<string, ListEntry[]>;

export const DEFAULT_STATUS_ID = 51;

export interface PracticeUser {
  username: string;
  password: string;
  /** Makes it a restricted key, which sees and writes only this location. */
  locationId?: number;
}

// These guard nothing but made-up carers on this computer, and `muster practice` prints them.
export const MASTER_USER: PracticeUser = { username: 'practice', password: 'practice-password' };
export const RESTRICTED_USER: PracticeUser = {
  username: 'practice-riverside',
  password: 'practice-password',
  locationId: 12,
};

/** Made-up carers who are there from the start. The last two were "entered by hand", with no staff ID. */
export const FIRST_CARERS: CarerValues[] = [
  {
    external_id: 'P001',
    firstname: 'Prudence',
    lastname: 'Practice',
    dob: '1971-05-09',
    phone_mobile: '07700 900901',
    position: 45,
    location: 11,
    area: 31,
  },
  {
    external_id: 'P002',
    firstname: 'Rory',
    lastname: 'Rehearsal',
    dob: '1984-11-23',
    phone_mobile: '07700 900902',
    position: 42,
    location: 12,
    area: 32,
  },
  {
    external_id: 'P003',
    firstname: 'Tríona',
    lastname: 'Trialrun',
    dob: '1993-02-17',
    primary_email: 'triona.trialrun@example.org',
    position: 41,
    location: 13,
  },
  { firstname: 'Hattie', lastname: 'Handtyped', dob: '1966-08-30', position: 41, location: 11 },
  { firstname: 'Noel', lastname: 'Nonumber', phone_mobile: '07700 900905', position: 44, location: 12 },
];
