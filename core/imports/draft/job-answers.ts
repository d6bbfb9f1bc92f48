import { crc32 } from 'node:zlib';
import { FIELDS } from '../../contract/fields.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { fingerprint } from '../../register/people/sealed.ts';
import { groupBy } from '../../system/collections.ts';
import type { DraftState } from './draft-state.ts';
import { ACCEPTED, AS_BEFORE, keepKey, LEFT_OUT, type Mark } from './marks.ts';

// A job keeps two kinds of answer that are about rows and not about carers in OneTouch: "Keep as it is", and leaving
// out one of a carer's rows. Each is kept as a fingerprint of what was asked, and holds while the row says the same.

/** Rows that have a staff ID, each with the answers that it could be given. */
function answersOffered(
  { input, choices: { mapping } }: DraftState,
  isWanted: (row: SheetRow, who: string) => boolean,
) {
  const staffId = mapping.find(({ field }) => field === 'external_id');
  const whoOf = ({ cells }: SheetRow) => (staffId ? String(crc32(fieldText(staffId, cells))) : '');
  const textsOf = ({ cells }: SheetRow, fields = mapping) =>
    fields.map((one) => fieldText(one, cells)).join('\t');
  const doubted = mapping.filter(({ field }) => ['Required', 'Bank'].includes(FIELDS[field].group));
  const rowsOf = groupBy(staffId ? input.included : [], whoOf);

  return [...rowsOf].flatMap(([who, rows]) =>
    rows.flatMap((row) => {
      if (!isWanted(row, who)) return [];
      const offer = (key: string, value: string, asked: string) => ({
        mark: { row: row.number, key, value },
        answer: `${who} ${fingerprint(`${who} ${key} ${asked}`)}`,
        rows,
      });
      const causes = input.doubts?.get(row.number)?.map(({ cause }) => cause);
      const differs =
        rows.length > 1 && rows.every((other) => other === row || textsOf(other) !== textsOf(row));
      return [
        ...mapping.map((one) =>
          offer(keepKey(one.field), fieldText(one, row.cells), fieldText(one, row.cells)),
        ),
        ...(causes ? [offer(ACCEPTED, '', `${causes} ${textsOf(row, doubted)}`)] : []),
        ...(differs ? [offer(LEFT_OUT, AS_BEFORE, textsOf(row))] : []),
      ];
    }),
  );
}

/** The answers that stand in an import, for its job to keep. */
export function answersIn(state: DraftState): string[] {
  const isGiven = ({ row, key, value }: Mark) => {
    const given = state.marks.of(row)?.get(key);
    return given === value || (key === LEFT_OUT && given === '');
  };
  if (state.marks.isEmpty) return [];
  const offered = answersOffered(state, ({ number }) => state.marks.of(number) !== undefined);
  return offered.flatMap(({ mark, answer }) => (isGiven(mark) ? answer : []));
}

/** The marks that give a job's answers again. A carer is never left with no row. */
export function marksFor(answers: string[], state: DraftState): Mark[] {
  if (answers.length === 0) return [];
  const [kept, people] = [new Set(answers), new Set(answers.map((answer) => answer.split(' ')[0]))];
  const given = answersOffered(state, (_, who) => people.has(who)).filter(({ answer }) => kept.has(answer));
  const leftOut = new Set(given.flatMap(({ mark }) => (mark.key === LEFT_OUT ? mark.row : [])));
  return given.flatMap(({ mark, rows }) =>
    mark.key === LEFT_OUT && rows.every(({ number }) => leftOut.has(number)) ? [] : mark,
  );
}
