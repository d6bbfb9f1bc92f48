import type { Field } from '../contract/fields.ts';
import { refuse } from '../contract/result.ts';
import { counted } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import type { CarerReader, ListFacts } from '../register/carer-reader.ts';
import { type Carer, idsOf } from '../register/people/carer.ts';
import { whereabouts } from '../register/people/sightings.ts';

interface Means {
  reader: CarerReader;
  oneTouch: OneTouch;
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/**
 * Reads every carer's email, NI or PPS number afresh, to be sure that a row's value belongs to only one carer.
 * Returns notes about any carers who could not be read.
 */
export async function readFinder(
  finder: Field,
  reading: ListFacts,
  register: Carer[],
  { reader, oneTouch, signal, onProgress }: Means,
): Promise<string[]> {
  const what = inSentence(finder);
  const cannot = (why: string) =>
    refuse('account', `${why}, so Muster cannot tell who has each ${what}. Find the carers by staff ID.`);
  if (!reading.isWhole || !reading.showsExternalIds)
    cannot('OneTouch did not list all of its carers with their staff IDs');

  const isInList = (carer: Carer) =>
    reading.fields.includes(finder) && carer.sightings[reading.view.user ?? ''] === 'listed';
  const keys = register.flatMap((carer) => {
    const isRead = isInList(carer) || Date.parse(carer.lookedUpAt ?? '') > reading.atMs;
    return carer.oneTouchId && !isRead && whereabouts(carer, reading.view) === 'here' ? idsOf(carer) : [];
  });
  const unread = await reader.readInFull(oneTouch, keys, signal, (done) => onProgress(done / keys.length));
  const numbered = unread.filter(({ externalId }) => externalId).length;
  if (numbered > 0) cannot(`OneTouch did not give the full record of ${counted(numbered, 'carer')}`);
  return [
    unread.length > 0 &&
      `OneTouch does not show the ${what} of ${counted(unread.length, 'carer')} with no staff ID.`,
    (oneTouch.learnt.listOmitsSome ||
      register.some((carer) => whereabouts(carer, reading.view) === 'outOfReach')) &&
      `OneTouch does not list every carer for this login, so Muster can find a carer by ${what} only if it has seen them before.`,
  ].filter((note) => typeof note === 'string');
}
