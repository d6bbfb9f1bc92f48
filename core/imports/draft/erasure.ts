import type { Workbook } from '../../sheets/table.ts';
import type { Contents } from './draft-store.ts';

interface RowPlace {
  sheet: string;
  number: number;
}

/** A staff ID such as 7 could be any cell's value, so in a sheet that is not mapped the row must name them too. */
export function rowsAbout({ sheets }: Workbook, externalId: string, names: string[]): RowPlace[] {
  const words = names.flatMap((name) => name.toLowerCase().split(' ')).filter((word) => word.length > 1);
  const isAbout = (cells: string[]) =>
    cells.includes(externalId) &&
    cells.some((cell) => words.some((word) => cell.toLowerCase().includes(word)));
  return sheets.flatMap(({ name, rows }) =>
    rows.filter(({ cells }) => isAbout(cells)).map(({ number }) => ({ sheet: name, number })),
  );
}

export function withoutRows({ workbook, rejections }: Contents, erased: RowPlace[]): Contents {
  const sheets = workbook.sheets.map((sheet) => {
    const stays = sheet.rows.map(
      ({ number }) => !erased.some((row) => row.sheet === sheet.name && row.number === number),
    );
    const isKept = (_: unknown, index: number) => stays[index];
    return { ...sheet, rows: sheet.rows.filter(isKept), cellCounts: sheet.cellCounts?.filter(isKept) };
  });
  return {
    workbook: { ...workbook, sheets },
    rejections: rejections.filter(([number]) => !erased.some((row) => row.number === number)),
  };
}
