import { type ByField, type CarerValues, SENSITIVE_FIELDS } from '../contract/fields.ts';
import { REMOVED } from '../contract/reports.ts';
import { ANOTHER_VALUE, isSameText, SOME_VALUE } from '../register/people/sealed.ts';
import type { ShownValue } from '../register/people/shown-carer.ts';
import { isAged, type StoredRow } from '../store/stored-row.ts';

/** A reply may repeat a whole record, with values that the row never had. */
const SENSITIVE_NAME = /"[^"]*(bank|iban|sort.?code|account.?n|ni.?n|insurance|pps)[^"]*"\s*:/i;
/** A shorter value identifies nobody, and would match by chance. */
const SHORTEST_QUOTED = 4;

/** Takes a row's bank, NI and PPS values out of it, leaving which of them it changed. */
export function ageRow(row: StoredRow): void {
  const quoted: string[] = [];
  const take = (value: unknown) => void quoted.push(String(value ?? ''));

  function ageWrite(values: CarerValues = {}, replaced: ByField<ShownValue> | null = null): void {
    for (const field of SENSITIVE_FIELDS) {
      const [value, old] = [values[field], replaced?.[field]];
      if (value === SOME_VALUE) continue;
      take(value);
      take(old?.text);
      if (old?.text) old.text = isSameText(old.text, value) ? SOME_VALUE : ANOTHER_VALUE;
      if (value !== undefined) values[field] = SOME_VALUE;
    }
  }
  ageWrite(row.values, row.replaced);
  ageWrite(row.body?.supplied);
  ageWrite(row.facts.undoes?.wrote, row.facts.undoes?.replaced);
  for (const field of SENSITIVE_FIELDS) {
    take(row.texts[field]);
    take(row.input[field]);
    // Result files are made from a failed row's values and texts, and may be imported again.
    if (row.texts[field] && row.outcome === 'failed') row.values[field] = SOME_VALUE;
    if (field in row.values || field in row.texts) row.texts[field] = '';
    delete row.input[field];
  }

  const values = quoted.filter((one) => one.length >= SHORTEST_QUOTED).sort((a, b) => b.length - a.length);
  row.message &&= values.reduce((message, value) => message.replaceAll(value, REMOVED), row.message);
  Object.assign(row, { holds: [], issues: null });
  // A row that was left out cannot be brought back without its values.
  if (row.state === 'leftOut' && isAged(row)) row.state = 'ended';
  row.notes &&= row.notes.map((note) => note.replace(/••••\w*/g, REMOVED));
  delete row.facts.planned;
  const reply = row.exchange?.reply;
  if (row.exchange && reply && (SENSITIVE_NAME.test(reply) || values.some((value) => reply.includes(value))))
    row.exchange.reply = `${reply.split('\n')[0]}\n${REMOVED}`;
}
