import { FIELDS, type Field } from '../../contract/fields.ts';
import {
  columnsOf,
  FINDERS,
  finderOf,
  type MappedField,
  type Mapping,
  requiredIn,
} from '../../contract/mapping.ts';

/** Why a mapping cannot be used. Empty when it can. */
export function mappingProblems(
  mapping: Mapping,
  context: { columnCount: number; needsLocation: boolean; isUpdate?: boolean },
): string[] {
  const fields = mapping.map(({ field }) => field);
  const has = (field: Field) => fields.includes(field);
  const repeated = new Set(fields.filter((field, index) => fields.indexOf(field) !== index));

  const problems = [
    ...requiredIn(mapping, context.isUpdate === true)
      .filter((field) => !has(field))
      .map((field) => `${named(field)} is required. Choose the column that holds it.`),
    ...[...repeated].map((field) => `${named(field)} is chosen more than once. Keep only one.`),
    ...mapping.flatMap((mapped) => originProblem(mapped, context.columnCount) ?? []),
  ];
  const finder = finderOf(mapping);
  if (
    finder !== 'external_id' &&
    (!context.isUpdate || has('external_id') || !FINDERS.some((one) => one === finder))
  ) {
    problems.push(
      `Carers can be found by ${named(finder)} only in an import that just updates them, and has no ${named('external_id')} column.`,
    );
  }
  if (has('pps') && has('ni_number')) {
    problems.push(`OneTouch takes ${named('ni_number')} or ${named('pps')}, not both. Remove one of them.`);
  }
  if (context.needsLocation && !has('location') && !has('branch')) {
    problems.push(
      `With this login, OneTouch needs every carer’s ${named('location')} or ${named('branch')}. ` +
        'Choose a column for one of them, or give everyone the same value.',
    );
  }
  return problems;
}

function originProblem({ field, origin, finds }: MappedField, columnCount: number): string | null {
  if (origin.kind === 'fixed') {
    if (field === 'external_id' || finds) {
      return `${named(field)} cannot be a fixed value, because each carer needs their own. Choose a column.`;
    }
    return origin.text.trim()
      ? null
      : `The fixed value for ${named(field)} is empty. Type one, or remove it.`;
  }
  const missing = columnsOf(origin).find((column) => column < 0 || column >= columnCount);
  if (missing === undefined) return null;
  return `${named(field)} comes from column ${missing + 1}, but the sheet has only ${columnCount}. Choose another column.`;
}

/** The label is for the screens; the name in brackets is what the command line takes. */
function named(field: Field): string {
  return `${FIELDS[field].label} (${field})`;
}
