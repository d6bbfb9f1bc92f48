import { type ByField, type CarerValues, type Field, fieldEntries } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import type { Lookup } from '../onetouch/onetouch.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import { asSent, isSameShown, type ShownCarer, type ShownValue } from '../register/people/shown-carer.ts';
import type { StoredRow } from '../store/stored-row.ts';
import type { RowContext } from './row-context.ts';
import { notSent, type RowResult } from './row-result.ts';
import { attemptWrite } from './write-attempts.ts';

// What is done when an update has changed fields that it left out.

/** An update that empties the rest of a record may still leave these, as a carer must have them. */
const ALWAYS_KEPT: Field[] = ['status', 'location', 'branch', 'unique_email'];
const CHOICE =
  'If you go ahead, each carer who is updated may lose details that Muster cannot see, such as bank details.';

export const MAY_HAVE_EMPTIED =
  'Each update in this run may have emptied details that Muster cannot see. Check the updated carers’ bank details in OneTouch.';

export const EMPTIES_FIELDS: Stop = {
  code: 'blanksFields',
  message: `OneTouch empties any field that an update leaves out, so Muster has not changed these carers. ${CHOICE}`,
};

/** An update's request, and what its carer was known to hold before it. */
export interface SentUpdate {
  row: StoredRow;
  key: CarerIds;
  body: CarerValues;
  known: ByField<ShownValue>;
}

/** The fields that a request leaves out, and that would show whether an update empties what it leaves out. */
export function omittedFieldsToCheck(
  { body, known }: Pick<SentUpdate, 'body' | 'known'>,
  { fields }: ShownCarer,
): Field[] {
  return fieldEntries(known).flatMap(([field, { text }]) =>
    !(field in body) && text !== '' && fields[field] && !ALWAYS_KEPT.includes(field) ? field : [],
  );
}

/** Whether it is the whole record that has been emptied, and not one field among others that were kept. */
export function isEmptied(update: SentUpdate, after: ShownCarer): boolean {
  const omitted = omittedFieldsToCheck(update, after);
  const { length: emptied } = omitted.filter((field) => after.fields[field]?.text === '');
  return emptied > 1 || (emptied === 1 && omitted.length === 1);
}

/**
 * Sends values that put a carer back, and waits until the carer `isBack`. Returns how they last looked, or null if
 * OneTouch did not take the values. Not even a stop may leave a carer changed by mistake, so nothing aborts this.
 */
async function sendRepair(
  { key }: SentUpdate,
  values: CarerValues,
  isBack: (carer: ShownCarer) => boolean,
  { oneTouch, confirmer }: RowContext,
): Promise<Lookup | null> {
  const { signal } = new AbortController();
  const { ending } = await attemptWrite(
    { oneTouch, sending: signal },
    { priority: 'followUp', send: (options) => oneTouch.update(key, values, options, () => false) },
  );
  if (ending.kind !== 'written') return null;
  const look = () => oneTouch.lookUp(key, { signal, priority: 'followUp' });
  return confirmer.patiently(look, (lookup) => lookup.kind !== 'found' || isBack(lookup.carer), signal);
}

/** Makes an emptied carer as they were before the update, and stops the run. */
export async function restoreRecord(update: SentUpdate, context: RowContext): Promise<RowResult> {
  const { row, key, body, known } = update;
  context.oneTouch.learn({ omitted: 'emptied' });
  const unknown = fieldEntries(body).filter(([field]) => !known[field] || ALWAYS_KEPT.includes(field));
  // A staff ID that was empty before cannot be taken away again, and every update needs one.
  const values = { external_id: key.externalId, ...Object.fromEntries(unknown), ...asSent(known) };
  const isBack = await sendRepair(update, values, (carer) => !isEmptied(update, carer), context);
  const state = isBack
    ? 'Muster has put back all that it could see.'
    : 'Muster could not put the fields back yet. Try again, and Muster will restore them.';
  const what = `When Muster updated the carer in row ${row.number}, OneTouch emptied their other details.`;
  context.note(
    `Check the bank details of the carer in row ${row.number} in OneTouch. An update emptied their record, and Muster could put back only what it can see.`,
  );
  return notSent({ code: 'blanksFields', message: `${what} ${state} ${CHOICE}` }, !isBack);
}

/**
 * Puts back the fields that an update changed unasked, and from then on has every update repeat them. Returns the
 * carer as they are afterwards, with a stop if they are still not as they were.
 */
export async function restoreFields(
  update: SentUpdate,
  fields: Field[],
  after: ShownCarer,
  context: RowContext,
): Promise<{ after: ShownCarer; note: string; stop?: Stop }> {
  const { oneTouch, lists } = context;
  const { row, body, known } = update;
  const isNews = fields.some((field) => !oneTouch.learnt.resets?.includes(field));
  oneTouch.learnOf('resets', fields);
  const old = asSent(Object.fromEntries(fields.map((field) => [field, known[field]])));
  const isBack = ({ fields: now }: ShownCarer) =>
    fields.every((field) => isSameShown(now[field] ?? {}, known[field] ?? {}, field, lists));

  const again =
    Object.keys(old).length > 0 && (await sendRepair(update, { ...body, ...old }, isBack, context));
  const now = again && again.kind === 'found' ? again.carer : after;
  const what = `OneTouch also changed their ${listed(fields.map(inSentence))}, which Muster had not asked for.`;
  if (isBack(now)) return { after: now, note: `${what} Muster has undone that change.` };

  const note = `${what} Muster could not undo that change. Check the carer in OneTouch.`;
  // An empty field that OneTouch fills with a default cannot be emptied again, and has lost nothing.
  const isHarmless = !isNews && Object.keys(old).length === 0;
  const message = `Row ${row.number} was sent. ${note} Carrying on sends the other rows.`;
  return { after: now, note, stop: isHarmless ? undefined : { code: 'notAsSent', message } };
}

/** For an update that was in doubt while its run was stopped. Somebody may have edited the carer, so nothing is put back. */
export function describeUnexplained(fields: Field[]): string {
  return `Their ${listed(fields.map(inSentence))} changed too, either through this update or while the run was stopped. Check the carer in OneTouch.`;
}
