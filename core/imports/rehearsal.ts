// Code is slowest the first time that it runs, so a thread that is waiting for a file plans a made-up import meanwhile.
import type { ByField, Field } from '../contract/fields.ts';
import type { Review } from '../contract/review.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import { mapFields } from '../register/people/shown-carer.ts';
import { packFields } from '../store/packed-fields.ts';
import type { PackedCarer } from '../store/register-store.ts';
import { Draft } from './draft/draft.ts';
import { type AccountReading, NO_ACCOUNT } from './draft/draft-account.ts';

const CARERS = 600;

function madeUp(number: number): ByField<string> {
  return {
    external_id: String(number),
    firstname: 'Áda',
    lastname: 'Testa',
    dob: `${1960 + (number % 41)}-04-${10 + (number % 19)}`,
    primary_email: `${number}@example.org`,
    phone_mobile: `07700 ${900_000 + number}`,
    postcode: 'TE1 1ST',
  };
}

function asStored(texts: ByField<string>, index: number): PackedCarer {
  const key = index + 1;
  const fields = mapFields(texts, (text) => ({ agreed: [text], seen: { text, sequence: 1 } }));
  const dates = { goneSince: null, leftOutAt: null, lookedUpAt: null, addedAt: null };
  return {
    key,
    accountId: 1,
    oneTouchId: String(key),
    wasAdded: false,
    claimed: {},
    sightings: { user: 'listed' },
    givenBy: {},
    leavings: null,
    fields: packFields(fields),
    ...dates,
  };
}

function readingOf(fields: Field[]): AccountReading {
  const carers: AccountReading['carers'] = {
    kind: 'read',
    view: { user: 'user' },
    wasListed: true,
    showsExternalIds: true,
    mayUpdateById: true,
    fields,
    isWhole: true,
    note: null,
    sequence: 1,
    atMs: 0,
    isPreview: true,
  };
  return { login: NO_ACCOUNT.login, tried: [], finder: 'external_id', lists: {}, notes: [], carers };
}

/** Nothing is stored, and nothing is sent. */
export function rehearse(): Review {
  const carers = Array.from({ length: CARERS }, (_, number) => madeUp(number));
  const fields = Object.keys(madeUp(0)) as Field[];
  const file = writeCsv([fields, ...carers.map((texts) => Object.values(texts))]);
  const draft = Draft.read(() => {}, file, null, { choices: { operation: 'upsert' } });
  draft.useAccount({ ...NO_ACCOUNT, carers: carers.map(asStored) }, readingOf(fields));
  draft.view();
  return draft.editor().review();
}
