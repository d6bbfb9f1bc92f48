import { LISTED_FIELDS } from '../../contract/fields.ts';
import { refuse } from '../../contract/result.ts';
import { counted } from '../../contract/words.ts';
import { readLists, refuseHalted } from '../../onetouch/account-lists.ts';
import type { OneTouch } from '../../onetouch/onetouch.ts';
import type { RowsToPlan } from '../../plan/who-to-look-up.ts';
import type { Store } from '../../store/store.ts';
import type { CarerReader } from '../carer-reader.ts';
import { identityOf } from '../people/carer.ts';
import { whereabouts } from '../people/sightings.ts';
import type { Entry } from './listing.ts';

// Each of these reads an account for the Carers screen, and returns what it could not read, as sentences.

/** Looking up this many unlisted carers is enough to find out whether the list leaves people out. */
const UNLISTED_TRIED = 50;

interface Reading {
  store: Store;
  reader: CarerReader;
  oneTouch: OneTouch;
  signal: AbortSignal;
}

export async function refreshList(
  { store, reader, oneTouch, signal }: Reading,
  acceptsFewer: boolean,
): Promise<string[]> {
  const register = () => store.register.of(store.accounts.of(oneTouch.loginKey));
  const { lists } = await readLists(oneTouch, LISTED_FIELDS, signal, LISTED_FIELDS);
  const unlisted = (): RowsToPlan => {
    const carers = oneTouch.learnt.listOmitsSome ? [] : register();
    const absent = carers.filter((carer) => carer.oneTouchId && whereabouts(carer) !== 'here');
    return { operation: 'update', rows: absent.slice(-UNLISTED_TRIED).map(identityOf) };
  };
  const list = await reader.readList(oneTouch, signal, unlisted, acceptsFewer);
  if (list.kind === 'halted') refuseHalted(list);
  store.accounts.saveLists(store.accounts.of(oneTouch.loginKey), lists);
  if (!list.wasListed)
    refuse(
      'account',
      'This login is not allowed to see the list of carers. Ask OneTouch’s support to allow that.',
    );
  const unseen = register().filter((carer) => whereabouts(carer, list.view) === 'outOfReach');
  return [
    unseen.length > 0 &&
      `This login’s list lacks ${counted(unseen.length, 'carer')} whom Muster has met before, so their details may be old.`,
    !list.isWhole &&
      'OneTouch’s list gave fewer carers than it says that it has, so some may be missing here.',
    !lists.status && 'The account’s statuses could not be read, so Muster may not know who is archived.',
  ].filter((note) => note !== false);
}

export async function refreshRecords(
  { reader, oneTouch, signal }: Reading,
  entries: Entry[],
  onProgress: (done: number, total: number) => void,
): Promise<string[]> {
  const keys = entries.flatMap(({ oneTouchId: id, texts }) =>
    id ? { id, externalId: texts.external_id ?? '' } : [],
  );
  const unread = await reader.readInFull(oneTouch, keys, signal, (done) => onProgress(done, keys.length));
  const who =
    counted(unread.length, 'carer') +
    (unread.some(({ externalId }) => externalId) ? '' : ' with no staff ID');
  return unread.length > 0
    ? [`OneTouch did not give the full record of ${who}, so some of their details may be missing or old.`]
    : [];
}
