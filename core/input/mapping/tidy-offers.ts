import { FIELDS, type Field } from '../../contract/fields.ts';
import type { TidyOffer } from '../../contract/imports.ts';
import { inFieldOrder, type MappedField, type Mapping, withStep } from '../../contract/mapping.ts';
import { listed } from '../../contract/words.ts';
import { holdingOf } from '../checks/cell-kinds.ts';
import { isMobile } from '../checks/formats.ts';
import type { SheetRow } from '../sheets/table.ts';
import { fieldText } from './origin-text.ts';
import { splitPhones } from './tidy.ts';
import { share } from './value-shapes.ts';

const PHONES: Field[] = ['phone_mobile', 'phone_home', 'phone_work'];

/** The tidying that these rows seem to need. It is only offered, because none of it is sure to be right. */
export function tidyOffers(mapping: Mapping, sample: SheetRow[]): TidyOffer[] {
  const textsOf = (mapped: MappedField) => sample.flatMap(({ cells }) => fieldText(mapped, cells) || []);
  const fromSheet = mapping.filter(({ origin }) => origin.kind !== 'fixed');
  const shouted = fromSheet
    .filter(({ field, tidy }) => isCased(field) && !tidy?.some(({ kind }) => kind.endsWith('Case')))
    .filter((mapped) => share(textsOf(mapped), isShouted) >= 0.3)
    .map(({ field }) => field);
  const phoneOffers = fromSheet
    .filter(({ field }) => PHONES.includes(field))
    .flatMap((mapped) => phoneOffer(mapping, mapped, textsOf(mapped)) ?? []);
  return shouted.length > 0 ? [caseOffer(mapping, shouted), ...phoneOffers] : phoneOffers;
}

/** A bank account's name must stay as the bank has it. */
function isCased(field: Field): boolean {
  return ['name', 'words'].includes(holdingOf(field)) && field !== 'bank_account_name';
}

function isShouted(text: string): boolean {
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
}

function caseOffer(mapping: Mapping, fields: Field[]): TidyOffer {
  return {
    message: `${listed(fields.map((field) => FIELDS[field].label))} ${fields.length > 1 ? 'are' : 'is'} in capitals.`,
    action: 'Use proper case',
    mapping: fields.reduce((sofar, field) => withStep(sofar, field, { kind: 'properCase' }), mapping),
  };
}

function phoneOffer(mapping: Mapping, mapped: MappedField, texts: string[]): TidyOffer | undefined {
  const seconds = texts.flatMap((text) => splitPhones(text)[1] ?? []);
  if (seconds.length === 0) return undefined;
  const likeliest = share(seconds, isMobile) > 0.5 ? PHONES : (['phone_home', 'phone_work'] as const);
  const spare = likeliest.find((field) => !mapping.some((one) => one.field === field));
  const first = withStep(mapping, mapped.field, { kind: 'firstPhone' });
  const message = `Some cells of ${FIELDS[mapped.field].label} have two numbers.`;
  if (!spare) return { message, action: 'Keep the first', mapping: first };
  const second = withStep([{ ...mapped, field: spare }], spare, { kind: 'secondPhone' });
  const action = `Put the second in ${FIELDS[spare].label}`;
  return { message, action, mapping: inFieldOrder([...first, ...second]) };
}
