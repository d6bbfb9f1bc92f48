import { type Step, selectorOf, stepsOf } from '../../../core/contract/selector-steps.ts';
import { type Pair, rowId } from './rows.ts';

export const BODY_KINDS = {
  text: 'Text',
  number: 'Number',
  list: 'List',
  true: 'True',
  false: 'False',
  null: 'Null',
  group: 'Empty group',
};

/** One value in a POST's body. Its name says where, as in `filters[0].field`. */
export interface BodyField extends Pair {
  kind: keyof typeof BODY_KINDS;
  items: string[];
}

export function newBodyField(): BodyField {
  return { id: rowId(), name: '', kind: 'text', value: '', items: [] };
}

export function bodyFieldsOf(value: unknown, steps: Step[] = []): BodyField[] {
  const field = (rest: Partial<BodyField>) => [{ ...newBodyField(), name: selectorOf(steps), ...rest }];
  if (typeof value === 'string') return field({ value });
  if (typeof value === 'number') return field({ kind: 'number', value: String(value) });
  if (typeof value === 'boolean') return field({ kind: value ? 'true' : 'false' });
  if (typeof value !== 'object' || value === null) return field({ kind: 'null' });
  if (Array.isArray(value)) {
    return value.every((item) => typeof item === 'string')
      ? field({ kind: 'list', items: value })
      : value.flatMap((item, index) => bodyFieldsOf(item, [...steps, index]));
  }
  const entries = Object.entries(value);
  if (entries.length === 0 && steps.length > 0) return field({ kind: 'group' });
  return entries.flatMap(([name, inner]) => bodyFieldsOf(inner, [...steps, name]));
}

function jsonOf({ kind, value, items }: BodyField): unknown {
  const number = Number(value) || 0;
  return { text: value, number, list: items, true: true, false: false, null: null, group: {} }[kind];
}

interface Placed {
  steps: Step[];
  value: unknown;
}

/** Gaps in a list's numbering close up, so that removing a row leaves no hole. */
function assemble(values: Placed[]): unknown {
  const whole = values.find(({ steps }) => steps.length === 0);
  if (whole) return whole.value;
  const firsts = [...new Set(values.map(({ steps }) => steps[0]))];
  const under = (first: Step | undefined) =>
    assemble(
      values.flatMap(({ steps, value }) => (steps[0] === first ? { steps: steps.slice(1), value } : [])),
    );
  return firsts.every((first) => typeof first === 'number')
    ? firsts.sort((a, b) => a - b).map(under)
    : Object.fromEntries(firsts.map((first) => [first, under(first)]));
}

export function bodyOf(fields: BodyField[]): unknown {
  const values = fields
    .map((field) => ({ steps: stepsOf(field.name.trim()), value: jsonOf(field) }))
    .filter(({ steps }) => typeof steps[0] === 'string');
  return values.length > 0 ? assemble(values) : undefined;
}
