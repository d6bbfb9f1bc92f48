import { FIELD_NAMES, type Field, isField } from '../core/contract/fields.ts';
import { columnsOf, type Mapping, type TidyStep, withColumns } from '../core/contract/mapping.ts';
import { refuse } from '../core/contract/result.ts';

export interface MappingOptions {
  map?: string[];
  set?: string[];
  sendAs?: string[];
  tidy?: string[];
  nameOrder?: 'first-name-first' | 'surname-first';
}

/** Splits an option's value at `at`, the place of its "=". */
export function splitOption(option: string, text: string, at = text.indexOf('=')): [string, string] {
  if (at < 1) refuse('invalid', `${option} “${text}” needs an = between its two parts.`);
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

export function fieldNamed(name: string): Field {
  return isField(name)
    ? name
    : refuse('invalid', `There is no field “${name}”. The fields are ${FIELD_NAMES.join(', ')}.`);
}

export function columnNamed(name: string, headings: string[]): number {
  const where = (fits: (heading: string) => boolean) =>
    headings.flatMap((heading, column) => (fits(heading) ? column : []));
  const exact = where((heading) => heading === name);
  const found = exact.length > 0 ? exact : where((heading) => heading.toLowerCase() === name.toLowerCase());
  if (found.length > 1) {
    refuse(
      'invalid',
      `More than one column is headed “${name}”. Name it by number: ${found.map((column) => `#${column + 1}`).join(' or ')}.`,
    );
  }
  const column = found[0] ?? Number(/^#(\d+)$/.exec(name)?.[1]) - 1;
  return column in headings
    ? column
    : refuse('invalid', `The file has no column “${name}”. Its headings are ${headings.join(', ')}.`);
}

const PLAIN_STEPS = new Map<string, TidyStep>([
  ['proper-case', { kind: 'properCase' }],
  ['upper-case', { kind: 'upperCase' }],
  ['first-phone', { kind: 'firstPhone' }],
  ['second-phone', { kind: 'secondPhone' }],
]);

function stepNamed(text: string): TidyStep {
  const [, prefix] = /^prefix:(.+)$/s.exec(text) ?? [];
  const [, length] = /^pad:([1-9]|[1-3]\d|40)$/.exec(text) ?? [];
  const [, find, replaceWith = ''] = /^replace:(.+?)=(.*)$/s.exec(text) ?? [];
  if (prefix) return { kind: 'prefix', text: prefix };
  if (length) return { kind: 'pad', length: Number(length) };
  if (find) return { kind: 'replace', find, replaceWith };
  const known = `${[...PLAIN_STEPS.keys()].join(', ')}, prefix:TEXT, pad:N (up to 40) and replace:OLD=NEW`;
  return PLAIN_STEPS.get(text) ?? refuse('invalid', `--tidy has no step “${text}”. The steps are ${known}.`);
}

/** Each `--map` as its column and its field's name, which is empty to unmap the column. */
export function columnsNamedIn(map: string[], headings: string[]): [column: number, field: string][] {
  return map.map((text) => {
    // A heading may hold an "=", and a field never does.
    const [heading, field] = splitOption('--map', text, text.lastIndexOf('='));
    return [columnNamed(heading, headings), field];
  });
}

/** Lays `--map`, `--set` and the other options over the automatic mapping. Conflicts among them are left to be refused. */
export function applyMappingOptions(
  automatic: Mapping,
  headings: string[],
  { map = [], set = [], sendAs = [], tidy = [], nameOrder }: MappingOptions,
): Mapping {
  const given: Mapping = [];
  const namedColumns = new Set<number>();
  for (const [column, field] of columnsNamedIn(map, headings)) {
    namedColumns.add(column);
    if (field) given.push({ field: fieldNamed(field), origin: { kind: 'column', column } });
  }
  for (const [field, text] of set.map((option) => splitOption('--set', option))) {
    given.push({ field: fieldNamed(field), origin: { kind: 'fixed', text } });
  }

  const kept = automatic.flatMap((mapped): Mapping => {
    const columns = columnsOf(mapped.origin).filter((column) => !namedColumns.has(column));
    if (columns.length === 0 || given.some(({ field }) => field === mapped.field)) return [];
    return [{ ...mapped, origin: withColumns(mapped.origin, columns) }];
  });
  const mapping = [...kept, ...given];
  const mappedAs = (option: string, name: string) =>
    mapping.find(({ field }) => field === fieldNamed(name)) ??
    refuse('invalid', `${option} names ${name}, which is not mapped.`);

  // Steps that are given take the place of any that were remembered.
  const steps = tidy.map((option) => [splitOption('--tidy', option)[0], option] as const);
  for (const [name] of steps) mappedAs('--tidy', name).tidy = [];
  for (const [name, option] of steps)
    mappedAs('--tidy', name).tidy?.push(stepNamed(option.slice(option.indexOf('=') + 1)));
  for (const { origin } of mapping) {
    if (nameOrder && origin.kind === 'namePart')
      origin.order = nameOrder === 'surname-first' ? 'surnameFirst' : 'firstNameFirst';
  }

  for (const [name, kind] of sendAs.map((option) => splitOption('--send-as', option))) {
    mappedAs('--send-as', name).sendAs =
      kind === 'id' || kind === 'name'
        ? kind
        : refuse('invalid', `--send-as takes ${name}=id or ${name}=name.`);
  }
  return mapping;
}
