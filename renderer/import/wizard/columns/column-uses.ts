import { FIELDS, type Field } from '../../../../core/contract/fields.ts';
import type { Import, ImportChoices } from '../../../../core/contract/imports.ts';
import {
  ADDRESS_PARTS,
  columnsOf,
  inFieldOrder,
  type MappedField,
  type Mapping,
  withColumns,
  withFinder,
} from '../../../../core/contract/mapping.ts';

/** What a column is for. */
export type Use = Field | 'fullName' | 'wholeAddress' | 'leavingDate' | 'none';
type Uses = Pick<ImportChoices, 'mapping' | 'leavingColumn'>;

/** A second column for one of these is joined to the first. For any other field it takes the first's place. */
const JOINABLE: Field[] = ['address', 'comment'];

export function fieldsFrom({ mapping }: Uses, column: number): MappedField[] {
  return mapping.filter(({ origin }) => columnsOf(origin).includes(column));
}

export function purposeOf(draft: Uses, column: number): Use {
  const fields = fieldsFrom(draft, column);
  // A second phone number is only a by-product of its column.
  const main = fields.find(({ tidy }) => !tidy?.some(({ kind }) => kind === 'secondPhone')) ?? fields[0];
  if (!main) return draft.leavingColumn === column ? 'leavingDate' : 'none';
  if (main.origin.kind === 'namePart') return 'fullName';
  return main.origin.kind === 'addressPart' ? 'wholeAddress' : main.field;
}

function without(mapping: Mapping, column: number): Mapping {
  return mapping.flatMap((mapped) => {
    if (!columnsOf(mapped.origin).includes(column)) return mapped;
    const left = columnsOf(mapped.origin).filter((one) => one !== column);
    return left.length > 0 ? { ...mapped, origin: withColumns(mapped.origin, left) } : [];
  });
}

/** Once a part of an address has a column of its own, it is no longer looked for among the lines. */
function withPartsInStep(mapping: Mapping): Mapping {
  const parts = mapping.flatMap(({ origin }) => (origin.kind === 'addressPart' ? origin.part : []));
  return mapping.map((mapped) =>
    mapped.origin.kind === 'addressPart' ? { ...mapped, origin: { ...mapped.origin, parts } } : mapped,
  );
}

export function replacing(mapping: Mapping, added: Mapping): Mapping {
  const others = mapping.filter(({ field }) => !added.some((one) => one.field === field));
  return withPartsInStep(inFieldOrder([...others, ...added]));
}

function fieldsFor(use: Field | 'fullName' | 'wholeAddress', column: number, mapping: Mapping): Mapping {
  const mappedAs = (field: Field) => mapping.find((one) => one.field === field);
  const hasOwnColumn = (field: Field) => mappedAs(field)?.origin.kind === 'column';
  const withLinesOf = (field: Field) => {
    const origin = mappedAs(field)?.origin;
    return [...(origin ? columnsOf(origin) : []), column].sort((a, b) => a - b);
  };
  if (use === 'fullName') {
    const first: MappedField = { field: 'firstname', origin: { kind: 'namePart', column, part: 'first' } };
    const last: MappedField = { field: 'lastname', origin: { kind: 'namePart', column, part: 'last' } };
    return hasOwnColumn('lastname') && !hasOwnColumn('firstname') ? [first] : [first, last];
  }
  if (use === 'wholeAddress' || (use === 'address' && mappedAs(use)?.origin.kind === 'addressPart')) {
    const parts = ADDRESS_PARTS.filter((part) => part === 'address' || !hasOwnColumn(part));
    const columns = withLinesOf('address');
    return parts.map((part) => ({
      ...mappedAs(part),
      field: part,
      origin: { kind: 'addressPart', columns, part, parts },
    }));
  }
  const columns = JOINABLE.includes(use) ? withLinesOf(use) : [column];
  return columns.length > 1
    ? [{ ...mappedAs(use), field: use, origin: { kind: 'joined', columns } }]
    : [{ field: use, origin: { kind: 'column', column } }];
}

/** The choices that give a column this use, and no other. */
export function withUse(draft: Uses, column: number, use: Use): Uses {
  const mapping = without(draft.mapping, column);
  const leavingColumn =
    use === 'leavingDate' ? column : draft.leavingColumn === column ? null : draft.leavingColumn;
  const added = use === 'none' || use === 'leavingDate' ? [] : fieldsFor(use, column, mapping);
  const next = replacing(mapping, added);
  return { mapping: use === 'external_id' ? withFinder(next, use) : next, leavingColumn };
}

export function missingFields({ mapping }: Import, wanted: Field[]): Field[] {
  return wanted.filter((field) => !mapping.some((mapped) => mapped.field === field));
}

export function labelOf(field: Field): string {
  return FIELDS[field].label;
}
