import type { CarerValues } from '../../core/contract/fields.ts';

const FIRST_NAMES = ['Ada', 'Bram', 'Cleo', 'Dara', 'Edie', 'Finn', 'Gwen', 'Hugo', 'Iris', 'Joss'];
const SURNAMES = ['Madeup', 'Pretend', 'Sample', 'Fictional', 'Invented', 'Notreal', 'Example', 'Standin'];

/**
 * Few mobile numbers are set aside for fiction, so they repeat after 900 people. Each round starts one
 * number later, so that people who share a mobile do not also share a first name and look like one person.
 */
export function madeUpMobile(n: number, first = 1): string {
  const round = Math.max(0, Math.floor((n - first) / 900));
  return `07700 900${String((n + round) % 900).padStart(3, '0')}`;
}

/** The nth carer, from 1, whom the practice account would accept. No two share a name or a staff ID. */
export function madeUpCarer(n: number, changes: CarerValues = {}): CarerValues {
  const surnames = [...Math.floor(n / FIRST_NAMES.length).toString(SURNAMES.length)];
  return {
    external_id: `T${String(n).padStart(3, '0')}`,
    firstname: FIRST_NAMES[n % FIRST_NAMES.length],
    lastname: surnames.map((digit) => SURNAMES[Number(digit)]).join('-'),
    phone_mobile: madeUpMobile(n),
    location: 11,
    ...changes,
  };
}

export function madeUpCarers(count: number, first = 1): CarerValues[] {
  return Array.from({ length: count }, (_, index) => madeUpCarer(first + index));
}

export const NEW_MOBILE = '07700 900999';

/** The same carer with one thing to update. */
export function withNewMobile(carer: CarerValues): CarerValues {
  return { ...carer, phone_mobile: NEW_MOBILE };
}
