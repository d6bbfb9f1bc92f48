import { FIELDS, type Field } from '../../contract/fields.ts';
import type { TidyOffer } from '../../contract/imports.ts';
import { columnsIn, inFieldOrder, type Mapping } from '../../contract/mapping.ts';
import { lettersAndDigits } from '../../input/checks/formats.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { sampleOf } from '../../input/mapping/columns.ts';
import { branchColumnIn, withListColumn } from '../../input/mapping/list-columns.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import { nationalNumberColumns } from '../../input/mapping/suggest-mapping.ts';
import { share } from '../../input/mapping/value-shapes.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { Choices } from './draft-store.ts';

/** What Muster has decided about columns that a person would not expect, and the other choices that they could make. */
export function mappingAdvice(table: Table, { mapping, byValues }: Choices) {
  const advice = { notes: [] as string[], offers: [] as TidyOffer[] };
  const isUsed = (column: number) => columnsIn(mapping).includes(column);

  for (const found of byValues?.columns ?? []) {
    const [heading, { label }] = [`“${table.headings[found.column]}”`, FIELDS[found.field]];
    const isBranch = found.column === branchColumnIn(mapping);
    if (columnsIn(mapping, (field) => field === found.field)[0] === found.column) {
      if (found.isSure)
        advice.notes.push(`${heading} matches OneTouch’s ${label} list, so it is used for ${label}.`);
    } else if ((isBranch || !isUsed(found.column)) && !mapping.some(({ field }) => field === found.field)) {
      const use = isBranch ? 'is being sent as their branch' : 'is not being used';
      const message = `${heading} may hold each carer’s ${inSentence(found.field)}, and ${use}.`;
      advice.notes.push(message);
      advice.offers.push({ message, action: `Use it for ${label}`, mapping: withListColumn(mapping, found) });
    }
  }

  const used = mapping.find(({ field }) => field === 'ni_number' || field === 'pps');
  const field = used?.field === 'pps' ? 'ni_number' : 'pps';
  const column = used && nationalNumberColumns(table)[field];
  if (used && column !== undefined && !isUsed(column)) {
    const message = `OneTouch takes NI numbers or PPS numbers in one import, but not both, so “${table.headings[column]}” is not being used. Import the file again for the carers who have that number.`;
    const others = mapping.filter((one) => one !== used);
    advice.notes.push(message);
    advice.offers.push({
      message,
      action: `Use ${FIELDS[field].label} instead`,
      mapping: inFieldOrder([...others, { field, origin: { kind: 'column', column } }]),
    });
  }
  return advice;
}

/** "Smith John" beside john.smith@example.com could be either way round, since some offices write emails that way. */
export function nameOrderProblems(table: Table, mapping: Mapping): string[] {
  const mapped = (wanted: Field) => mapping.find(({ field }) => field === wanted);
  const [first, last, email] = [mapped('firstname'), mapped('lastname'), mapped('primary_email')];
  if (!first || !last || !email || last.origin.kind !== 'namePart' || last.origin.order) return [];
  const { column } = last.origin;
  const isReversed = ({ cells }: SheetRow) => {
    const [given, surname, address] = [first, last, email].map((one) =>
      lettersAndDigits(fieldText(one, cells)),
    );
    const isInOrder = lettersAndDigits(cells[column] ?? '') === `${given}${surname}`;
    return Boolean(given && surname) && isInOrder && Boolean(address?.startsWith(`${surname}${given}`));
  };
  const withEmail = sampleOf(table).filter(({ cells }) => fieldText(email, cells));
  return withEmail.length > 1 && share(withEmail, isReversed) > 0.5
    ? [
        `The emails suggest that “${table.headings[column]}” has the surname first. Choose the order of the names.`,
      ]
    : [];
}
