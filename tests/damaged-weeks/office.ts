import type { CarerValues } from '../../core/contract/fields.ts';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import type { Dice } from '../office-life/dice.ts';

/** A row of the payroll export. A blank cell is empty text. */
export type Row = Record<string, string>;

const WOMEN =
  'Ada Bea Cleo Dara Edie Fern Gwen Hana Iris Jade Kira Lola Mina Nell Opal Pia Rosa Tess Una Vera Wren Zofia';
const MEN = 'Bram Colm Dev Emil Finn Gus Hugo Ivor Joss Karl Łukasz Milo';
const STEMS =
  'Mock Sham Fake Dummy Proxy Fable Feign Bogus O’Test Spoof Trial Draft Model Fancy Myth Hoax Faux Decoy';
const ENDINGS = 'ley ton well ford by wood field worth ham more stead wick dale bury croft shaw thorpe ridge';
/** Earlier ones are commoner. */
const TOWNS = 'Mockton Shamford Fableby Dummywich Feignham Spoofleigh';
const STREETS = 'Madeup Pretend Sample Invented Notreal Standin';

export const WORK_COLUMNS = ['location', 'position', 'status'];

/** The record that a row should become in OneTouch. */
export function recordOf(row: Row): CarerValues {
  const filled = Object.entries(row).filter(([, text]) => text !== '');
  return Object.fromEntries(
    filled.map(([field, text]) => [
      field,
      PRACTICE_LISTS[field]?.find(({ name }) => name === text)?.id ?? text,
    ]),
  );
}

/** A made-up agency's staff, and the things that happen to them. It is the truth that Muster is judged by. */
export class Office {
  readonly staff: Row[] = [];
  readonly #dice: Dice;
  #serial = 0;

  constructor(dice: Dice, size: number) {
    this.#dice = dice;
    while (this.staff.length < size) this.#hire();
    for (const carer of this.staff) if (dice.chance(8)) carer.status = 'On Leave';
  }

  export(): Row[] {
    return structuredClone(this.staff);
  }

  /** So many things happen, each to a different carer or household. Nobody changes their bank details. */
  liveAWeek(events: number): void {
    const dice = this.#dice;
    const happenings: ((carer: Row) => unknown)[] = [
      () => this.#hire(),
      (carer) => Object.assign(carer, { status: 'Left' }),
      (carer) => this.#marry(carer),
      (carer) => this.#move(carer),
      (carer) => Object.assign(carer, { phone_mobile: this.#mobile() }),
      (carer) => Object.assign(carer, { status: 'On Leave' }),
      () =>
        Object.assign(dice.pick(this.staff.filter(({ status }) => status === 'On Leave')) ?? {}, {
          status: 'Active',
        }),
      (carer) => Object.assign(carer, { location: dice.pick(PRACTICE_LISTS.location).name }),
    ];
    const current = this.staff.filter(({ status }) => status !== 'Left');
    for (const carer of dice.shuffled(current).slice(0, events)) dice.pick(happenings)(carer);
  }

  #marry(carer: Row): void {
    if (carer.sex !== 'Female' || carer.title === 'Mrs') return;
    if (carer.title && this.#dice.chance(80)) carer.title = 'Mrs';
    if (this.#dice.chance(85)) carer.lastname = this.#surname();
    if (carer.primary_email && this.#dice.chance(50)) carer.primary_email = this.#email(carer);
  }

  /** A household moves together, or one of them moves out. */
  #move(carer: Row): void {
    const household = this.staff.filter(({ address }) => address === carer.address);
    const { phone_home, ...home } = this.#home();
    for (const mover of this.#dice.chance(70) ? household : [carer])
      Object.assign(mover, home, mover.phone_home && phone_home && { phone_home });
  }

  #hire(): void {
    const dice = this.#dice;
    const serial = ++this.#serial;
    const isWoman = dice.chance(80);
    const other = dice.pick(this.staff);
    const relative = dice.chance(15) ? other : undefined;
    const namesake =
      !relative && dice.chance(8) && other?.sex === (isWoman ? 'Female' : 'Male') ? other : undefined;
    const atHome = this.staff
      .filter(({ address }) => address === relative?.address)
      .map(({ firstname }) => firstname);
    const names = {
      firstname:
        namesake?.firstname ??
        dice.pick((isWoman ? WOMEN : MEN).split(' ').filter((name) => !atHome.includes(name))),
      lastname: (relative ?? namesake)?.lastname ?? this.#surname(),
    };
    const { address, town, postcode, phone_home } = relative ?? this.#home();
    const { bank_account_name, bank_sort_code, bank_account_number } =
      relative && dice.chance(40) ? relative : this.#bankAccount(names);
    this.staff.push({
      external_id: String(1000 + this.staff.length * 3),
      title: this.#sometimes(95, isWoman ? this.#common('Miss Mrs Ms') : 'Mr'),
      ...names,
      sex: isWoman ? 'Female' : 'Male',
      dob: dateAfter('1960-01-01', (serial * 7919) % 15_000),
      ni_number: this.#sometimes(90, `QQ${100_000 + ((serial * 7717) % 900_000)}C`),
      primary_email: this.#sometimes(85, this.#email(names)),
      phone_mobile: this.#sometimes(95, this.#mobile()),
      phone_home,
      address,
      town,
      postcode,
      date_start: dateAfter('2022-01-03', 7 * dice.below(200)),
      position: this.#sometimes(25, 'Senior Carer') || 'Care Assistant',
      location: dice.pick(PRACTICE_LISTS.location).name,
      status: 'Active',
      bank_account_name,
      bank_sort_code,
      bank_account_number,
    });
  }

  #home(): Row {
    const serial = ++this.#serial;
    const letter = () => this.#dice.pick([...'ABDEFGHJLNPQRSTUWXYZ']);
    return {
      address: `${serial} ${this.#dice.pick(STREETS.split(' '))} Road`,
      town: this.#common(TOWNS),
      postcode: `ZZ${1 + this.#dice.below(3)} ${this.#dice.below(10)}${letter()}${letter()}`,
      phone_home: this.#sometimes(40, `01632 9${String(serial).padStart(5, '0')}`),
    };
  }

  #bankAccount({ firstname, lastname }: Row): Row {
    const isKnown = this.#dice.chance(92);
    return {
      bank_account_name: isKnown ? `${firstname.charAt(0)} ${lastname}`.toUpperCase() : '',
      bank_sort_code: isKnown ? `99-99-${this.#common('10 21 32 43 54 65 76 87')}` : '',
      bank_account_number: isKnown ? String(70_000_000 + ++this.#serial * 1013) : '',
    };
  }

  #surname(): string {
    return this.#common(STEMS) + this.#common(ENDINGS);
  }

  #email({ firstname }: Row): string {
    return `${firstname.replace('Ł', 'L').toLowerCase()}${++this.#serial}@example.org`;
  }

  #mobile(): string {
    return `07700 9${String(++this.#serial).padStart(5, '0')}`;
  }

  /** One of some words, and more often an early one. */
  #common(words: string): string {
    const choices = words.split(' ');
    return choices[Math.min(this.#dice.below(choices.length), this.#dice.below(choices.length))];
  }

  #sometimes(percent: number, text: string): string {
    return this.#dice.chance(percent) ? text : '';
  }
}

function dateAfter(first: string, days: number): string {
  return new Date(Date.parse(first) + days * 86_400_000).toISOString().slice(0, 10);
}
