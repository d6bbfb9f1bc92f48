import { madeUpCarer, madeUpMobile } from './made-up-carers.ts';

const HEADINGS = [
  'Employee No',
  'Title',
  'Forename',
  'Surname',
  'Gender',
  'Date of Birth',
  'NI Number',
  'Email Address',
  'Mobile',
  'Address 1',
  'Town',
  'County',
  'Post Code',
  'Nationality',
  'Job Title',
  'Location',
  'Status',
  'Start Date',
  'Sort Code',
  'Tax Code',
];
const POSITIONS = ['Care Assistant', 'Senior Carer', 'Care Coordinator', 'Live-in Carer', 'Team Leader'];
const LOCATIONS = ['Northfield', 'Riverside', 'Hillcrest'];

const digits = (value: number, count: number) => String(value % 10 ** count).padStart(count, '0');
const date = (n: number, firstYear: number, years: number) =>
  `${digits(1 + (n % 28), 2)}/${digits(1 + (n % 11), 2)}/${firstYear + (n % years)}`;

/** Later rows are spread over a prime number of days, so that a first name and birth date seldom repeat. */
function birthDate(n: number): string {
  if (n < 900) return date(n, 1960, 41);
  const day = new Date(Date.UTC(1960, 0, 1 + ((n * 7919) % 14_983)));
  return day.toISOString().slice(0, 10).split('-').reverse().join('/');
}

/** An HR export of clean, made-up carers in 20 columns, headings first. */
export function staffList(count: number): string[][] {
  const rows = Array.from({ length: count }, (_, n) => {
    const { firstname, lastname } = madeUpCarer(n + 1);
    return [
      `S${digits(n + 1, 7)}`,
      n % 2 ? 'Mr' : 'Ms',
      String(firstname),
      String(lastname),
      n % 2 ? 'Male' : 'Female',
      birthDate(n),
      `AB${digits(n, 6)}C`,
      `carer${n}@example.com`,
      madeUpMobile(n, 0),
      `${1 + (n % 199)} Sample Road`,
      'Sampleton',
      'Testshire',
      `TE${1 + (n % 9)} ${n % 10}AB`,
      n % 5 ? 'British' : 'Irish',
      POSITIONS[n % POSITIONS.length] ?? '',
      LOCATIONS[n % LOCATIONS.length] ?? '',
      'Active',
      date(n, 2010, 15),
      `00-00-${digits(n, 2)}`,
      '1257L',
    ];
  });
  return [HEADINGS, ...rows];
}
