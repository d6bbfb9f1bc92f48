// Seeded, made-up people for measuring the matcher. Surnames and streets are nonsense words, emails are at
// example.com, NI numbers begin with QQ, which is never issued, and no phone number can be dialled.
import type { Details } from '../../core/register/people/matching/evidence.ts';

/** Each with the short forms that people use. The matcher's own table does not have them all. */
const FIRST_NAMES = `Mary/Molly, Sarah/Saz, Elizabeth/Liz/Beth, Margaret/Maggie/Mags, Katarzyna/Kasia, Emma,
  Anna/Ania, John/Jack, Michael/Mike, Grace, Catherine/Cathy/Cat, Susan/Sue, David/Dave, Blessing, Maria,
  Jennifer/Jen, Patricia/Trish, Rebecca/Becky/Bex, Siobhán, Daniel/Dan, Danielle/Dani, Joan, Jon, Priya, Aoife,
  Małgorzata/Gosia, James/Jim, Christopher/Chris, Oluwaseun/Seun, Fatima, Niamh, Paul, Paula, Julie, Julia, Amy,
  Samantha/Sam, Victoria/Vicky, Deborah/Debbie, Mohammed/Mo, Chloe, Laura, Lauren, Karen, Sharon, Tracey, Ioana,
  Agnieszka/Aga, Thomas/Tom, Robert/Bob, Chiamaka/Amaka, Precious, Anjali, Gemma, Donna, Helen, Ellen, Zoë`
  .split(',')
  .map((entry) => entry.trim().split('/'));
const SIMILAR_NAMES = [
  ['Daniel', 'Danielle'],
  ['Jon', 'Joan'],
  ['Paul', 'Paula'],
  ['Laura', 'Lauren'],
  ['Helen', 'Ellen'],
];
const SYLLABLES = 'bam cor dil fen gup hob jas kel lum mop nid pog quen ris sab tul vex wim yar zob'.split(
  ' ',
);
const OFFICE_EMAIL = 'office@example.com';
const PLACEHOLDER_BIRTH_DATE = '1900-01-01';

/** The chance that a record lacks each detail. */
const MISSING: [keyof Details, number][] = [
  ['dob', 0.1],
  ['ni_number', 0.5],
  ['primary_email', 0.15],
  ['phone_mobile', 0.1],
  ['phone_home', 0.7],
  ['address', 0.2],
  ['postcode', 0.2],
  ['bank_account_number', 0.6],
];

export class PeopleGenerator {
  #state: number;
  #serial = 0;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** Different people, of whom about a fifth are a relative, twin or namesake of an earlier one. */
  people(count: number): Details[] {
    const people: Details[] = [];
    while (people.length < count) {
      const roll = people.length === 0 ? 1 : this.#random();
      if (roll < 0.12) people.push(this.#relativeOf(this.#pick(people)));
      else if (roll < 0.14) people.push(this.#twinOf(this.#pick(people)));
      else if (roll < 0.15) people.push(this.#childNamedAfter(this.#pick(people)));
      else if (roll < 0.2) people.push(this.#namesakeOf(this.#pick(people)));
      else people.push(this.#stranger());
    }
    return people;
  }

  /** The person as one system holds them, with some details missing or filled with a stand-in. */
  recordOf(person: Details): Details {
    const record = { ...person };
    for (const [field, chance] of MISSING) if (this.#chance(chance)) record[field] = '';
    if (this.#chance(0.03)) record.primary_email = OFFICE_EMAIL;
    if (this.#chance(0.01)) record.dob = PLACEHOLDER_BIRTH_DATE;
    return record;
  }

  /** The person as somebody else typed them later, under a new staff ID or none. The changes are independent. */
  retyped(person: Details): Details {
    const { firstname = '', lastname = '', dob = '' } = person;
    const later = this.#stranger();
    const copy: Details = { ...person, external_id: this.#chance(0.3) ? '' : later.external_id };
    const shortForms = FIRST_NAMES.find(([name]) => name === firstname)?.slice(1) ?? [];
    if (shortForms.length > 0 && this.#chance(0.2)) copy.firstname = this.#pick(shortForms);
    else if (this.#chance(0.08)) copy.firstname = `${firstname} ${later.firstname}`;
    else if (this.#chance(0.09)) copy.firstname = this.#withSlip(firstname);

    if (this.#chance(0.05)) copy.lastname = later.lastname;
    else if (this.#chance(0.03)) copy.lastname = `${lastname}-${later.lastname}`;
    else if (this.#chance(0.08)) copy.lastname = this.#withSlip(lastname);
    if (this.#chance(0.02)) [copy.firstname, copy.lastname] = [copy.lastname, copy.firstname];

    const [year, month, day] = dob.split('-');
    if (Number(day) <= 12 && this.#chance(0.05)) copy.dob = `${year}-${day}-${month}`;
    else if (this.#chance(0.03)) copy.dob = this.#withWrongDigit(dob);
    for (const field of ['ni_number', 'phone_mobile', 'bank_account_number'] as const) {
      if (this.#chance(0.03)) copy[field] = this.#withWrongDigit(person[field] ?? '');
    }
    for (const field of ['primary_email', 'phone_mobile', 'bank_account_number'] as const) {
      if (this.#chance(0.12)) copy[field] = later[field];
    }
    if (this.#chance(0.12)) Object.assign(copy, homeOf(later));
    else if (this.#chance(0.3)) copy.address = this.#withSlip(person.address ?? '').replace('Road', 'Rd');
    return this.recordOf(copy);
  }

  #stranger(): Details {
    const serial = ++this.#serial;
    const birthDate = new Date(Date.UTC(1958, 0, 1 + this.#below(48 * 365)));
    const postcodeLetters = this.#word(1).slice(0, 2).toUpperCase();
    return {
      external_id: String(10_000 + serial),
      firstname: this.#firstName(),
      lastname: this.#chance(0.3) ? this.#word(2) : this.#word(3),
      dob: birthDate.toISOString().slice(0, 10),
      ni_number: `QQ${100_000 + serial}C`,
      primary_email: `person${serial}@example.com`,
      phone_mobile: `07000 0${100_000 + serial}`,
      phone_home: `01632 0${100_000 + serial}`,
      address: `${1 + this.#below(120)} ${this.#word(3)} Road`,
      postcode: `ZZ${1 + this.#below(99)} ${this.#below(10)}${postcodeLetters}`,
      bank_account_number: String(10_000_000 + serial),
    };
  }

  #relativeOf(person: Details): Details {
    const relative: Details = { ...this.#stranger(), ...homeOf(person), lastname: person.lastname };
    while (relative.firstname === person.firstname) relative.firstname = this.#firstName();
    if (this.#chance(0.4)) relative.bank_account_number = person.bank_account_number;
    if (this.#chance(0.15)) relative.primary_email = person.primary_email;
    if (this.#chance(0.05)) relative.phone_mobile = person.phone_mobile;
    return relative;
  }

  #twinOf(person: Details): Details {
    const twin = { ...this.#relativeOf(person), dob: person.dob };
    const pair = SIMILAR_NAMES.find((names) => names.includes(person.firstname ?? ''));
    const firstname = pair?.find((name) => name !== person.firstname);
    return firstname ? { ...twin, firstname } : twin;
  }

  #childNamedAfter(person: Details): Details {
    return { ...this.#namesakeOf(person), ...homeOf(person) };
  }

  #namesakeOf({ firstname, lastname }: Details): Details {
    return { ...this.#stranger(), firstname, lastname };
  }

  /** The names at the start of the list are the commonest. */
  #firstName(): string {
    return FIRST_NAMES[Math.floor(this.#random() ** 1.5 * FIRST_NAMES.length)]?.[0] ?? '';
  }

  #word(syllables: number): string {
    const word = Array.from({ length: syllables }, () => this.#pick(SYLLABLES)).join('');
    return word.charAt(0).toUpperCase() + word.slice(1);
  }

  #withSlip(text: string): string {
    const at = this.#below(text.length - 1);
    const [before, letter, next, after] = [text.slice(0, at), text[at], text[at + 1], text.slice(at + 2)];
    const wrong = this.#pick([...'aeilnorst']);
    const slip = this.#pick([`${next}${letter}`, next, `${letter}${letter}${next}`, `${wrong}${next}`]);
    return before + slip + after;
  }

  #withWrongDigit(text: string): string {
    const { index } = this.#pick([...text.matchAll(/\d/g)].slice(2));
    return text.slice(0, index) + ((Number(text[index]) + 1 + this.#below(9)) % 10) + text.slice(index + 1);
  }

  #pick<Item>(items: Item[]): Item {
    return items[this.#below(items.length)] as Item;
  }

  #below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }

  #chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** The Mulberry32 generator. */
  #random(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), 1 | this.#state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }
}

function homeOf({ address, postcode, phone_home }: Details): Details {
  return { address, postcode, phone_home };
}
