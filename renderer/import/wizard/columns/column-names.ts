import type { Import } from '../../../../core/contract/imports.ts';

/** 0 is A and 26 is AA, as in Excel. */
function letters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : letters(Math.floor(column / 26) - 1) + last;
}

/** The heading, with the column's letter where the heading alone would not tell which is meant. */
export function columnName({ columns }: Import, column: number): string {
  const heading = columns[column]?.heading ?? '';
  if (heading === '') return `Column ${letters(column)}`;
  const repeated = columns.some((other, index) => index !== column && other.heading === heading);
  return repeated ? `${heading} (column ${letters(column)})` : heading;
}

export function columnOptions(draft: Import) {
  return draft.columns.map((_, column) => ({ value: String(column), label: columnName(draft, column) }));
}
