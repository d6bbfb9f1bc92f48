import { FIELDS, type Field } from '../../contract/fields.ts';
import type { TidyOffer } from '../../contract/imports.ts';
import { columnsIn, type Mapping } from '../../contract/mapping.ts';
import { isNiNumber, isPpsNumber, lettersAndDigits } from '../../input/checks/formats.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { readColumns, sampleOf } from '../../input/mapping/columns.ts';
import { branchColumnIn, withColumn } from '../../input/mapping/list-columns.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import {
  clientNamesIn,
  doubtfulColumns,
  nationalNumberColumns,
  scoreHeadings,
} from '../../input/mapping/suggest-mapping.ts';
import { share } from '../../input/mapping/value-shapes.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import { chooseSheet, leaversTitle } from '../../input/tables/find-table.ts';
import type { Choices } from './draft-store.ts';
import type { SheetRows } from './sheet-rows.ts';

/** What Muster has decided about columns that a person would not expect, and the other choices that they could make. */
export function mappingAdvice(table: Table, { mapping, byValues, job, settledColumns = [] }: Choices) {
  const advice = { notes: [] as string[], offers: [] as TidyOffer[] };
  const isUsed = (column: number) => columnsIn(mapping).includes(column);
  const offerOf = (found: { field: Field; column: number }): TidyOffer => {
    const use =
      found.column === branchColumnIn(mapping) ? 'is being sent as their branch' : 'is not being used';
    return {
      message: `“${table.headings[found.column]}” may hold each carer’s ${inSentence(found.field)}, and ${use}.`,
      action: `Use it for ${FIELDS[found.field].label}`,
      mapping: withColumn(mapping, found),
    };
  };

  const listColumns = byValues?.columns ?? [];
  for (const found of listColumns) {
    const [heading, { label }] = [`“${table.headings[found.column]}”`, FIELDS[found.field]];
    const isFree = found.column === branchColumnIn(mapping) || !isUsed(found.column);
    if (columnsIn(mapping, (field) => field === found.field)[0] === found.column) {
      if (found.isSure)
        advice.notes.push(`${heading} matches OneTouch’s ${label} list, so it is used for ${label}.`);
    } else if (isFree && !mapping.some(({ field }) => field === found.field)) {
      const offer = offerOf(found);
      advice.notes.push(offer.message);
      advice.offers.push(offer);
    }
  }
  const settled = [...settledColumns, ...listColumns.map(({ column }) => column)];
  for (const found of job ? [] : doubtfulColumns(table, mapping))
    if (!settled.includes(found.column)) advice.offers.push(offerOf(found));

  const mixed = readColumns(table).find(
    ({ index, values }) => !isUsed(index) && values.some(isNiNumber) && values.some(isPpsNumber),
  );
  if (mixed)
    advice.notes.push(
      `“${mixed.text}” has both NI and PPS numbers, and OneTouch takes only one kind in an import, so it is not being used. Put each kind in a column of its own.`,
    );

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
      mapping: withColumn(others, { field, column }),
    });
  }
  return advice;
}

/** Why no names are mapped, if the sheet may be about visits or clients. */
export function clientProblems(table: Table, mapping: Mapping): string[] {
  const heading = !mapping.some(({ field }) => field === 'lastname') && clientNamesIn(table);
  return heading
    ? [`“${heading}” may hold clients’ names. If they are carers’, choose the columns yourself.`]
    : [];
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

/** A file that has nothing but a sheet such as "Leavers" would add them all as current carers. */
export function pastSheetProblems({ files, sheet }: SheetRows, choices: Choices): string[] {
  const { mapping, leavingColumn, operation, headingRow } = choices;
  const saysWhoLeft = leavingColumn !== null || mapping.some(({ field }) => field === 'status');
  const title = leaversTitle(sheet, headingRow);
  if (!title || saysWhoLeft || operation === 'update') return [];
  // Any other sheet is read only because a person chose it.
  if (chooseSheet(files, scoreHeadings) !== sheet) return [];
  return [
    `“${title}” says that this sheet lists leavers, but they would be added as current carers. Give them a status or a leaving date, or import the file as “Update existing”.`,
  ];
}
