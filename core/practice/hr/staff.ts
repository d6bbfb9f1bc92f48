import type { Clock } from '../../system/clock.ts';
import { type DatabaseFile, openDatabase, type Sqlite } from '../../system/sqlite.ts';

const MIGRATIONS = [
  'CREATE TABLE employees (id INTEGER PRIMARY KEY, updated_at TEXT NOT NULL, record TEXT NOT NULL) STRICT',
];

const FIRST_STAFF = 24;
const LONG_AGO = '2024-01-08T09:00:00.000Z';
const FIRST_NAMES = [
  'Aoife',
  'Barney',
  'Ciara',
  'Dev',
  'Elsie',
  'Femi',
  'Gráinne',
  'Harvey',
  'Ines',
  'Jonah',
  'Keeva',
];
const SURNAMES = ['Makebelieve', 'Imaginary', 'Storybook', 'Daydream', 'Fablewood', 'Talltale', 'Whimsy'];
const JOB_TITLES = ['Care Assistant', 'Care Assistant', 'Senior Carer', 'Live-in Carer', 'Team Leader'];
const COURSES = ['Moving and handling', 'Medication', 'Safeguarding'];

const digits = (value: number, count: number) => String(value % 10 ** count).padStart(count, '0');

/** The nth made-up employee, with one of each thing that a connector has to deal with. */
function employee(n: number) {
  const [first = '', last = ''] = [FIRST_NAMES[n % FIRST_NAMES.length], SURNAMES[n % SURNAMES.length]];
  return {
    id: n,
    employee_no: `H${100 + n}`,
    first_name: first,
    last_name: last,
    date_of_birth: `${1965 + (n % 35)}-${digits(1 + (n % 12), 2)}-${digits(1 + (n % 28), 2)}`,
    email: `employee${n}@example.net`,
    mobile: `07700 900${digits(500 + n, 3)}`,
    job_title: JOB_TITLES[n % JOB_TITLES.length],
    location_id: 11 + (n % 3),
    stage: n <= FIRST_STAFF && n % 6 === 0 ? 'Offer' : 'Hired',
    start_date: `${2018 + (n % 6)}-${digits(1 + (n % 12), 2)}-01`,
    home: { address: `${n} Fiction Row`, town: 'Sampleton', postcode: 'TE1 1ST' },
    skills: ['Dementia care', 'Driving'].slice(0, n % 3),
    absences: n % 4 === 1 ? { '2024-01-03': { reason: 'Holiday', days: 2 } } : {},
    salary: 24_000,
  };
}

/** The practice HR API's people. Each change returns a sentence that describes it. */
export class Staff {
  readonly #database: Sqlite;
  readonly #clock: Clock;

  constructor(file: DatabaseFile, clock: Clock) {
    this.#database = openDatabase(file, MIGRATIONS);
    this.#clock = clock;
    this.#database.transaction(() => this.changedSince('').length === 0 && this.reset()).immediate();
  }

  changedSince(time: string): (ReturnType<typeof employee> & { updated_at: string })[] {
    const rows = this.#database.prepare<[string], { record: string; updated_at: string }>(
      'SELECT * FROM employees WHERE updated_at >= ? ORDER BY id',
    );
    return rows.all(time).map(({ record, updated_at }) => ({ ...JSON.parse(record), updated_at }));
  }

  training(id: number): object[] | undefined {
    if (!this.changedSince('').some((one) => one.id === id)) return undefined;
    return COURSES.slice(0, 1 + (id % 3)).map((course, index) => ({
      id: id * 10 + index,
      course,
      completed_on: '2023-11-20',
    }));
  }

  hire(): string {
    const hired = {
      ...employee(this.changedSince('').length + 1),
      start_date: this.#clock.now().toISOString().slice(0, 10),
    };
    this.#save(hired);
    return `Hired ${hired.first_name} ${hired.last_name}, ${hired.employee_no}.`;
  }

  phone(): string {
    const [first = employee(1)] = this.changedSince('');
    const mobile = `07700 900${digits(Number(first.mobile.slice(-3)) + 101, 3)}`;
    this.#save({ ...first, mobile });
    return `${first.first_name} ${first.last_name}, ${first.employee_no}, now has the mobile ${mobile}.`;
  }

  reset(): string {
    this.#database.transaction(() => {
      this.#database.exec('DELETE FROM employees');
      for (let n = 1; n <= FIRST_STAFF; n++) this.#save(employee(n), LONG_AGO);
    })();
    return `The practice HR system has its first ${FIRST_STAFF} people again. Run its sources in full to see that.`;
  }

  close(): void {
    this.#database.close();
  }

  #save(record: ReturnType<typeof employee>, updatedAt = this.#clock.now().toISOString()): void {
    this.#database
      .prepare('INSERT OR REPLACE INTO employees VALUES (?, ?, ?)')
      .run(record.id, updatedAt, JSON.stringify(record));
  }
}
