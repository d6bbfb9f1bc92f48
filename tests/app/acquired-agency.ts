import type { CarerValues } from '../../core/contract/fields.ts';
import { writeWorkbook } from '../../core/input/sheets/write-workbook.ts';

const FIRST_NAMES = ['Una', 'Tom', 'Síle', 'Kofi', 'Mary-Jo', 'Ivan', 'Þóra', 'Hugh', 'Zoë', 'Owen'];
const SURNAMES =
  "Testa,McMock,O'Sample,van der Demo,Ní Bhréige,Madeup,Pretend,Dummy,Fable,Notreal,Spoof,Sham,Feign,Bogus,Myth".split(
    ',',
  );
/** The last is no location of the account's, and is part of Riverside there. */
const TABS = ['Northfield', 'Riverside', 'Hillcrest', 'Riverside East'];
const LOCATION_IDS = [11, 12, 13, 12];
const HEADINGS = ['WORKS NO', 'FORENAME', 'SURNAME', 'SEX', 'ADDRESS', 'MOBILE', 'HOURS'];

/** A carer as OneTouch should come to hold them. */
export function acquiredCarer(n: number): CarerValues {
  const serial = String(n).padStart(3, '0');
  return {
    external_id: `H${n}`,
    firstname: FIRST_NAMES[n % 10],
    lastname: SURNAMES[Math.floor(n / 10) % 15],
    sex: n % 2 === 0 ? 'Female' : 'Male',
    address: `${n} Sample Road`,
    town: 'Mockford',
    postcode: `ZZ${(n % 9) + 1} 1ZZ`,
    phone_mobile: `07700 900${serial}`,
    ...(n % 7 === 0 && { phone_home: `01632 960${serial}` }),
    location: LOCATION_IDS[n % 4],
    bank_sort_code: '00-00-11',
    bank_account_number: `00000${serial}`,
  };
}

/** Their old agency's staff list: a tab for each branch, in capitals, with bank details on a fifth. */
export function acquiredWorkbook(name: string, carers: CarerValues[]) {
  const worksNumber = ({ external_id }: CarerValues) => String(external_id).slice(1);
  const line = (carer: CarerValues) =>
    [
      worksNumber(carer),
      carer.firstname,
      carer.lastname,
      String(carer.sex)[0],
      `${carer.address}, ${carer.town}, ${carer.postcode}`,
      [carer.phone_mobile, carer.phone_home].filter(Boolean).join(' / '),
      20,
    ].map((cell) => String(cell).toUpperCase());
  const branches = TABS.map((tab, index) => {
    const rows = carers.filter((carer) => Number(worksNumber(carer)) % 4 === index).map(line);
    return {
      name: tab,
      rows: [[`${tab} staff`], HEADINGS, ...rows, ['TOTAL', '', '', '', '', '', `${rows.length * 20}`]],
    };
  });
  const bank = carers
    .toReversed()
    .map((one) => [worksNumber(one), `${one.bank_sort_code}`, `${one.bank_account_number}`]);
  const sheets = [...branches, { name: 'Bank', rows: [['WORKS NO', 'SORT CODE', 'ACCOUNT NO'], ...bank] }];
  return { name, mimeType: 'application/zip', buffer: Buffer.from(writeWorkbook(sheets)) };
}
