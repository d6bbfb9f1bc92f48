import type { Dice } from '../office-life/dice.ts';
import type { Row } from './office.ts';

const JUNK = [
  'tbc',
  'TBA',
  '0',
  '?',
  '???',
  'xxx',
  'X X',
  '#N/A',
  '#REF!',
  'n/a',
  'N/A',
  '-',
  '.',
  'unknown',
  'none',
  'NULL',
];

export interface Damaged {
  kind: 'slip' | 'sort' | 'swap' | 'junk' | 'old';
  description: string;
  rows: Row[];
}

/** `sent` are the exports that have been sent so far, oldest first. */
export type Damage = (rows: Row[], dice: Dice, sent: Row[][]) => Damaged;

const columnsOf = (rows: Row[]) => Object.keys(rows[0]);

function withColumn(rows: Row[], field: string, cells: string[]): Row[] {
  return rows.map((row, index) => ({ ...row, [field]: cells[index] ?? '' }));
}

/** As when cells are inserted or deleted in Excel. A cell that is pushed past the last row is lost. */
const slip: Damage = (rows, dice) => {
  const [field, by, isDown] = [dice.pick(columnsOf(rows)), dice.pick([1, 1, 1, 2, 3]), dice.chance(50)];
  const from = dice.below(rows.length);
  const cells = rows.map((row) => row[field]);
  const slipped = isDown ? cells.toSpliced(from, 0, ...Array(by).fill('')) : cells.toSpliced(from, by);
  const description = `${field} slips ${isDown ? 'down' : 'up'} by ${by} from row ${from + 1} of ${rows.length}`;
  return { kind: 'slip', description, rows: withColumn(rows, field, slipped) };
};

/** Excel puts blank cells last, whichever way it sorts. */
const sort: Damage = (rows, dice) => {
  const field = dice.pick(columnsOf(rows));
  const sorted = rows.flatMap((row) => row[field] || []).sort();
  if (field === 'external_id' || dice.chance(50)) sorted.reverse();
  return { kind: 'sort', description: `${field} is sorted alone`, rows: withColumn(rows, field, sorted) };
};

/** Half of the time the two share a surname, as relatives and namesakes are the hardest to tell apart. */
const swap: Damage = (rows, dice) => {
  const sharing = (row: Row) => rows.filter((other) => other !== row && other.lastname === row.lastname);
  const related = dice.chance(50) && dice.pick(rows.filter((row) => sharing(row).length > 0));
  const [one, other] = related ? [related, dice.pick(sharing(related))] : dice.shuffled(rows);
  const ids = rows.map((row) => (row === one ? other : row === other ? one : row).external_id);
  const description = `staff IDs ${one.external_id} and ${other.external_id} are swapped`;
  return { kind: 'swap', description, rows: withColumn(rows, 'external_id', ids) };
};

const junk: Damage = (rows, dice) => {
  const damaged = structuredClone(rows);
  const cells = Array.from({ length: 1 + dice.below(12) }, () => {
    const [row, field, text] = [dice.pick(damaged), dice.pick(columnsOf(rows)), dice.pick(JUNK)];
    const description = `${row.external_id}’s ${field} is ${text}`;
    row[field] = text;
    return description;
  });
  return { kind: 'junk', description: cells.join(', '), rows: damaged };
};

const old: Damage = (_rows, dice, sent) => {
  const [week, isResaved] = [dice.below(sent.length - 1), dice.chance(50)];
  const description = `the file of week ${week} is sent again${isResaved ? ', with its rows in another order' : ''}`;
  return { kind: 'old', description, rows: isResaved ? dice.shuffled(sent[week]) : sent[week] };
};

/** A slip or a sort can take the most forms, so those are drawn most often. */
export const MISPLACINGS = [slip, slip, slip, sort, sort, swap];
export const DAMAGES = [...MISPLACINGS, junk, old];
