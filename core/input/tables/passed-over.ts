import type { ImportChoices, SkippedRow } from '../../contract/imports.ts';
import { columnsIn } from '../../contract/mapping.ts';
import { sampleOf } from '../mapping/columns.ts';
import { fieldText } from '../mapping/origin-text.ts';
import { share } from '../mapping/value-shapes.ts';
import { CLIENT } from '../mapping/vocabulary.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { LIST_OF_CLIENTS, LIST_OF_LEAVERS, speaksOfThePast } from './find-table.ts';
import { notCarerTest } from './not-carers.ts';

type Kind = SkippedRow['kind'] | null;

const LONGEST_TITLE_WORDS = 3;
/** The title of a list that is not of carers, or the heading of its IDs. */
const OTHER_LIST = new RegExp(
  `^(key|legend|next of kin|emergency contacts|${CLIENT} (id|no|number|ref))\\W*$|${LIST_OF_CLIENTS.source}`,
  'i',
);
const [YES, NO] = [/^(y|yes|true|1|x|✓|left|leaver)$/i, /^(n|no|false|0)$/i];
/** The headings of yes-or-no columns, each with the answer that a leaver has. */
const LEAVER_FLAGS: [heading: RegExp, answer: RegExp][] = [
  [/^(is[ _]?|still )?(active|current|employed)( employee)?\W*(y\/n\W*)?$/i, NO],
  [/^((is|has)[ _]?)?(leaver|left|archived|terminated|inactive)\W*(y\/n\W*)?$/i, YES],
];

type Settings = Pick<ImportChoices, 'mapping' | 'leavingColumn'>;

/**
 * Makes the test for a leaver who would be sent as a current carer, because their row has no status or leaving date.
 * The row `isListed` among leavers, or a column such as "Active" or "Leaver?" says that they have left.
 */
export function bareLeaverTest(
  table: Table,
  { mapping, leavingColumn }: Settings,
): (row: SheetRow, isListed?: boolean) => boolean {
  const sample = sampleOf(table);
  const flags = table.headings.flatMap((heading, column) => {
    const [, answer] = LEAVER_FLAGS.find(([pattern]) => pattern.test(heading)) ?? [];
    const isYesOrNo = ({ cells: { [column]: text } }: SheetRow) => !text || YES.test(text) || NO.test(text);
    return answer && share(sample, isYesOrNo) > 0.5 ? { column, answer } : [];
  });
  const status = mapping.find(({ field }) => field === 'status');
  return ({ cells }, isListed) =>
    (isListed || flags.some(({ column, answer }) => answer.test(cells[column] ?? ''))) &&
    !cells[leavingColumn ?? -1] &&
    !(status && fieldText(status, cells));
}

/**
 * Makes the test for each row of a table in turn. Besides the rows that are no carers in themselves, it passes over
 * those under a title such as "Clients" or "Leavers", as far as the next title, or the first blank row
 * after the people under the title.
 */
export function passedOverTest(
  table: Table,
  settings: Settings,
  isOnLeaversTab: (row: SheetRow) => boolean,
): (row: SheetRow, index: number) => Kind {
  const { mapping, leavingColumn } = settings;
  const notCarer = notCarerTest(table, mapping);
  const isBareLeaver = bareLeaverTest(table, settings);
  const [idColumn = -1] = columnsIn(mapping, (field) => field === 'external_id');
  // A tab of leavers that has neither column is read only when a person asks for it, and is then read whole.
  const saysWhoLeft = leavingColumn !== null || mapping.some(({ field }) => field === 'status');
  let section: Kind = null;
  let followsTitle = false;

  function sectionUnder({ cells }: SheetRow): Kind {
    const title = cells.join(' ').trim();
    if (OTHER_LIST.test(title)) return 'otherList';
    return title.split(/\s+/).length <= LONGEST_TITLE_WORDS && speaksOfThePast(title) ? 'leaver' : null;
  }

  return (row, index) => {
    if (!followsTitle && row.number > (table.rows[index - 1]?.number ?? 0) + 1) section = null;
    const isTitle = !row.cells[idColumn] && LIST_OF_LEAVERS.test(row.cells.join(''));
    const own = isTitle ? 'label' : notCarer(row, index);
    // "Leavers: none" and "Red = left" are remarks, and not titles.
    if (own !== 'headings') followsTitle = own === 'label' && !/[:=]./.test(row.cells.join(''));
    if (OTHER_LIST.test(row.cells[idColumn] ?? '')) section = 'otherList';
    else if (own === 'label') section = sectionUnder(row);
    if (own || section === 'otherList') return own ?? section;
    return isBareLeaver(row, section === 'leaver' || (saysWhoLeft && isOnLeaversTab(row))) ? 'leaver' : null;
  };
}
