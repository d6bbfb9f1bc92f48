import { mkdirSync, writeFileSync } from 'node:fs';
import type { CellObject } from '@e965/xlsx';
import { sheetJs } from '../../core/input/sheets/sheetjs.ts';
import { writeCsv } from '../../core/input/sheets/write-csv.ts';

const FOLDER = new URL('../../resources/samples/', import.meta.url);
const DAY_MS = 24 * 60 * 60 * 1000;
const SERIAL_ZERO_MS = Date.UTC(1899, 11, 30);

const names = (list: string) => list.trim().split(/\s+/);

const WOMEN = names(`
  Amara Siobhán Priya Grace Zoë Megan Aoife Fatima Chloe Agnieszka Bethan Olivia
  Renée Hannah Blessing Isla Maria Eleanor Róisín Jasmine Freya Nadia Carys Imogen
  Leah Sinéad Ruth Anjali Holly Inês Tamsin Niamh Esther Mairéad Yasmin Phoebe
  Orla Bianca Keira Naomi Maëlle Sadie Thandi Una Violet Wendy Ciara Daisy
`);
const MEN = names(`
  Tom João Kwame Seán Daniel Ravi Callum Tomás Owen Yusuf Marek Ewan
  André Liam Samuel Pádraig Hugo Idris Jacob Kiran Felix Niall Oscar Rhys
`);
const SURNAMES = names(`
  Testa Example Placeholder Sample Demo Mockford O’Testa Specimen Dummett Fictiva Trialson
`);
const STREETS = ['Example Street', 'Sample Road', 'Placeholder Lane', 'Demo Close', 'Specimen Way'];
const PLACES = [
  { location: 'Northfield', town: 'Testbury', district: 'TE1' },
  { location: 'Riverside', town: 'Sampleton', district: 'TE2' },
  { location: 'Hillcrest', town: 'Demoford', district: 'TE3' },
];
const JOB_TITLES = [
  'Care Assistant',
  'Care Assistant',
  'Senior Carer',
  'Care Assistant',
  'Live-in Carer',
  'Care Assistant',
  'Care Coordinator',
  'Care Assistant',
  'Senior Carer',
  'Team Leader',
];

function cycle<T>(choices: T[], index: number): T {
  return choices[index % choices.length] as T;
}

/** Ofcom keeps 07700 900000 to 900999 for fiction. */
function mobile(line: number): string {
  return `07700 900${String(line).padStart(3, '0')}`;
}

function emailName(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[^a-z]/gi, '')
    .toLowerCase();
}

/** Everything follows from the index, and no two indexes give the same name, birth date or contact details. */
function carer(index: number, employeeNo: string) {
  const isMan = index % 3 === 1;
  const menBefore = Math.floor((index + 1) / 3);
  const forename = isMan ? cycle(MEN, menBefore) : cycle(WOMEN, index - menBefore);
  const surname = cycle(SURNAMES, index);
  const place = cycle(PLACES, index + Math.floor(index / 4));
  return {
    'Employee No': employeeNo,
    Title: isMan ? 'Mr' : cycle(['Ms', 'Mrs', 'Miss', 'Ms'], index),
    Forename: forename,
    Surname: surname,
    Gender: isMan ? 'Male' : 'Female',
    'Date of Birth': new Date(
      Date.UTC(1964 + ((index * 11) % 35), (index * 5) % 12, 1 + ((index * 9 + 13) % 28)),
    ),
    'NI Number': `AB 12 34 ${String(index + 10)} C`,
    'Email Address': `${emailName(forename)}.${emailName(surname)}@example.com`,
    Mobile: mobile(index + 1),
    'Address 1': `${1 + ((index * 7) % 90)} ${cycle(STREETS, index)}`,
    Town: place.town,
    'Post Code': `${place.district} ${1 + (index % 9)}${cycle(['AB', 'DE', 'HJ', 'LN', 'PQ'], index)}`,
    'Job Title': cycle(JOB_TITLES, index),
    Location: place.location,
    'Start Date': new Date(Date.UTC(2018 + (index % 8), (index * 7) % 12, 1 + ((index * 3 + 16) % 28))),
    'Tax Code': cycle(['1257L', '1257L', '1257L', 'BR', '1185L'], index),
    'Emergency Contact Phone': mobile(index + 501),
  };
}

type SampleRow = Record<string, string | Date>;

const MISTAKES: Record<string, SampleRow> = {
  E1007: { Surname: '' },
  E1019: { 'Date of Birth': '31/02/1990' },
  E1033: { 'Job Title': 'Snr Carer' },
  E1048: { 'Email Address': 'niamh.sample.example.com' },
};

function withHeadings(rows: SampleRow[]): (string | Date)[][] {
  return [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))];
}

function ukText(value: string | Date): string {
  return typeof value === 'string' ? value : value.toLocaleDateString('en-GB', { timeZone: 'UTC' });
}

function workbookCell(value: string | Date): CellObject {
  if (typeof value === 'string') return { t: 's', v: value };
  return { t: 'n', v: (value.getTime() - SERIAL_ZERO_MS) / DAY_MS, z: 'dd/mm/yyyy' };
}

function hrExport(rows: SampleRow[]): Uint8Array {
  const { utils, write } = sheetJs();
  const table = withHeadings(rows);
  const grid = [['Example Home Care: staff list (made-up people)'], [], ...table];
  const worksheet = utils.aoa_to_sheet(grid.map((cells) => cells.map(workbookCell)));
  worksheet['!merges'] = [utils.decode_range('A1:F1')];
  worksheet['!cols'] = table[0]?.map((_, column) => ({
    wch: 2 + Math.max(...table.map((cells) => ukText(cells[column] ?? '').length)),
  }));
  const book = utils.book_new();
  utils.book_append_sheet(book, worksheet, 'Staff');
  return write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true });
}

function csv(rows: SampleRow[]): Uint8Array {
  return writeCsv(withHeadings(rows).map((cells) => cells.map(ukText)));
}

const staff = Array.from({ length: 60 }, (_, index) => carer(index, `E${1001 + index}`));
const starters = Array.from({ length: 12 }, (_, index) => carer(staff.length + index, `E${2001 + index}`));
const changes = staff.slice(0, 5).map((person, index) => ({
  'Employee No': person['Employee No'],
  Forename: person.Forename,
  Surname: person.Surname,
  Mobile: mobile(index + 91),
  'Job Title': index === 1 ? 'Senior Carer' : person['Job Title'],
}));

mkdirSync(FOLDER, { recursive: true });
writeFileSync(
  new URL('carers.xlsx', FOLDER),
  hrExport(staff.map((person) => ({ ...person, ...MISTAKES[person['Employee No']] }))),
);
writeFileSync(new URL('new-carers.csv', FOLDER), csv(starters));
writeFileSync(new URL('changes.csv', FOLDER), csv(changes));
