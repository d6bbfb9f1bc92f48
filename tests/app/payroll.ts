import { sheetJs } from '../../core/input/sheets/sheetjs.ts';

const TITLE = [['Made-up Payroll Ltd - Employee Details Report'], ['Run date: 31/12/2026'], []];

/** Excel's number for 1 January 1975. */
const FIRST_BIRTHDAY = 27_395;
const JOINED = 43_591;

function employee(number: number, name: string, post = 'Care Assistant') {
  const ending = String(number).padStart(2, '0');
  return {
    'Works No.': `001${ending}`,
    'Employee Name': name,
    'D.O.B.': FIRST_BIRTHDAY + number * 411,
    'N.I. No': `JK1001${ending}A`,
    'Addr 1': `${number} Example Street`,
    'Addr 2': '',
    'Addr 3': 'Testford',
    'Addr 4': 'Sampleshire',
    'P/Code': `LS${number} 4AB`,
    // A number, so it has lost its leading zero.
    'Mob No': 7_700_900_600 + number,
    'E-mail': `employee${number}@example.com`,
    'Post Held': post,
    Base: number % 2 === 0 ? 'Riverside' : 'Northfield',
    'Date Joined': JOINED + number,
    'Date Left': '',
    Status: 'Active',
    'Sort Code': '20-00-00',
    'A/C No': `112345${ending}`,
    'Hourly Rate': 12.5,
  };
}
type Employee = ReturnType<typeof employee>;

export const WEEK_ONE: Employee[] = [
  employee(1, 'Mrs Una Testa'),
  employee(2, 'Tom O’Sample'),
  // Her surname is the last two words.
  employee(3, 'Eve Madeup Namesake'),
  employee(4, 'Kofi van der Demo'),
  employee(5, 'Orla Fictional'),
  employee(6, 'Mock-Jones, Mei'),
  employee(7, 'Ivan Invented'),
  employee(8, 'Łukasz Pretend'),
  employee(9, 'Dr Priya Placeholder'),
  employee(10, 'Declan Deskbound', 'Payroll Clerk'),
  { ...employee(11, 'Zoë Dummy'), 'E-mail': 'zoe.dummy.example.com' },
  employee(12, 'Hugh Hypothetical'),
];

const CHANGES: Record<string, Partial<Employee>> = {
  '00101': { 'Mob No': 7_700_900_701 },
  '00102': { 'Addr 1': '4 New Road', 'P/Code': 'LS21 2ZZ' },
  '00105': { 'Post Held': 'Senior Carer' },
};

/** Last week's mistakes are all still there. Three carers have changed, Hugh has gone, and Kofi is in twice. */
export const WEEK_TWO: Employee[] = [
  ...WEEK_ONE.slice(0, -1).map((each) => ({ ...each, ...CHANGES[each['Works No.']] })),
  employee(13, 'Nina Newcomer'),
  employee(14, 'Owen Onboard'),
  { ...employee(4, 'Kofi van der Demo'), 'Works No.': '00115' },
];

/** A payroll system's export, as a file to hand to the page. */
export function payrollFile(name: string, employees: Employee[]) {
  const { utils, write } = sheetJs();
  const sheet = utils.sheet_add_json(utils.aoa_to_sheet(TITLE), employees, { origin: TITLE.length });
  const buffer = Buffer.from(write(utils.book_new(sheet, 'Report'), { type: 'buffer', bookType: 'xlsx' }));
  return { name, mimeType: 'application/zip', buffer };
}
