import { type ByField, type Field, type FieldValue, SENSITIVE_FIELDS } from '../../contract/fields.ts';
import { type Carer, likelyValue } from './carer.ts';
import { personPart } from './matching/profile.ts';
import { meaningOf } from './meaning.ts';
import { isSealed, seal } from './sealed.ts';
import type { ShownValue } from './shown-carer.ts';

export function sealed(field: Field, text: string): string {
  if (text === '' || isSealed(text)) return text;
  return seal({ text, meaning: meaningOf(field, text), person: personPart(field, text) });
}

/**
 * Seals a carer's earlier bank, NI and PPS values, which are only ever compared, and their present ones too unless
 * the carer `isCurrent`. A correction that is in force stays as it is, since it may have to be sent.
 */
export function sealRecord(carer: Carer, isCurrent: boolean): void {
  for (const field of SENSITIVE_FIELDS) {
    const record = carer.fields[field] ?? {};
    // Either value may turn out to be the present one.
    if (record.sent?.some(({ sureFrom }) => sureFrom === undefined)) continue;
    const present = isCurrent ? (likelyValue(record)?.text ?? carer.claimed[field]) : undefined;
    const sealValue = <Value extends FieldValue>(value: Value) =>
      typeof value === 'string' && value !== present ? sealed(field, value) : value;
    const sealAll = (values: FieldValue[]) => [...new Set(values.map(sealValue).reverse())].reverse();
    const sealShown = (shown: ShownValue | undefined) => {
      if (shown?.text) shown.text = sealValue(shown.text);
      if (shown?.standsFor && isSealed(shown.text)) shown.standsFor = sealed(field, shown.standsFor);
    };
    const sealIn = (texts: ByField<string> = {}) =>
      texts[field] && Object.assign(texts, { [field]: sealValue(texts[field]) });

    sealShown(record.seen);
    sealIn(carer.claimed);
    for (const write of record.sent ?? []) {
      write.value = sealValue(write.value);
      sealShown(write.before);
    }
    record.agreed &&= sealAll(record.agreed);
    record.downloaded &&= sealAll(record.downloaded);
    record.adopted &&= sealValue(record.adopted);
    for (const holder of [record, ...(record.sent ?? [])])
      holder.lastBy &&= Object.fromEntries(
        Object.entries(holder.lastBy).map(([key, last]) => [key, sealValue(last)]),
      );
    for (const { given = [] } of Object.values(carer.fields)) for (const { whose } of given) sealIn(whose);
  }
}

/** Only an undo could bring such a correction back, and by now it has no value to restore. */
export function dropEndedCorrections(carer: Carer, isAged: (firstRunId: string) => boolean): void {
  for (const record of SENSITIVE_FIELDS.flatMap((field) => carer.fields[field] ?? []))
    record.given &&= record.given.filter(({ endedIn }) => !endedIn || !isAged(endedIn));
}
