import { type ByField, type CarerValues, type Field, fieldEntries } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { asSent, type ShownCarer, type ShownValue } from '../register/people/shown-carer.ts';
import type { StoredRow } from '../store/stored-row.ts';
import type { RowContext } from './row-context.ts';
import { notSent, type RowResult } from './row-work.ts';
import { attemptWrite } from './write-attempts.ts';

/** An update that empties the rest of a record may still leave these, as a carer must have them. */
const ALWAYS_KEPT: Field[] = ['status', 'location', 'branch', 'unique_email'];
const CHOICE =
  'Going ahead sends all that Muster knows of each carer, but details that OneTouch never shows and that Muster ' +
  'did not send, such as bank details typed in by hand, would be lost.';

export const EMPTIES_FIELDS: Stop = {
  code: 'blanksFields',
  message: `This OneTouch empties any field that an update leaves out, so Muster has not changed these carers. ${CHOICE}`,
};

/** What a carer is known to hold that a request leaves out. */
export function leftOutOf(body: CarerValues, { believed }: PresentCarer): ByField<ShownValue> {
  return Object.fromEntries(
    fieldEntries(believed).filter(([field, { text }]) => !(field in body) && text !== ''),
  );
}

/** Those of the fields that an update left out which would show whether it empties them. */
export function omittedFieldsToCheck(leftOut: ByField<ShownValue>, { fields }: ShownCarer): Field[] {
  return fieldEntries(leftOut).flatMap(([field]) =>
    fields[field] && !ALWAYS_KEPT.includes(field) ? field : [],
  );
}

/** Makes a carer as they were `before` an update with this `body`, and stops the run. */
export async function putBack(
  row: StoredRow,
  key: CarerIds,
  body: CarerValues,
  before: ByField<ShownValue>,
  context: RowContext,
): Promise<RowResult> {
  const { oneTouch } = context;
  oneTouch.learn({ omitted: 'emptied' });
  const unknown = fieldEntries(body).filter(([field]) => !before[field] || ALWAYS_KEPT.includes(field));
  // A staff ID that was empty before cannot be taken away again, and every update needs one.
  const values = { external_id: key.externalId, ...Object.fromEntries(unknown), ...asSent(before) };
  // Not even a stop may leave the carer emptied.
  const sending = new AbortController().signal;
  const { ending } = await attemptWrite(
    { oneTouch, sending },
    { priority: 'followUp', send: (options) => oneTouch.update(key, values, options, () => false) },
  );
  const isBack = ending.kind === 'written';
  const state = isBack
    ? 'Muster has put back all that it could see. Check their bank details in OneTouch.'
    : 'Muster could not put them back. Try again, so that it can.';
  const what = `This OneTouch emptied the fields that the update for row ${row.number} left out.`;
  context.note(`${what} Check that carer’s bank details, and anything else that Muster is never shown.`);
  return notSent({ code: 'blanksFields', message: `${what} ${state} ${CHOICE}` }, !isBack);
}
