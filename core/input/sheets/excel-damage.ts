// What Excel does to the text in a CSV file that it opens and saves.

/** Whether a cell is a number without its leading zeros or plus, or a sort code such as 01-02-03 taken for a date. */
export function isResaved(before: string, cell: string): boolean {
  if (/^[+0]\d+$/.test(before)) return cell === before.replace(/^[+0]+(?=\d)/, '');
  const [, day, month, year] = /^(\d\d)-(\d\d)-(\d\d)$/.exec(before) ?? [];
  return (
    day !== undefined &&
    new RegExp(`^(${day}/${month}/\\d\\d${year}|\\d\\d${year}-${month}-${day})$`).test(cell)
  );
}

/** Whether a cell is a long number rounded, as 4.47701E+11. Other numbers round to the same. */
export function isRounded(before: string, cell: string): boolean {
  const scientific = /^\+?\d+$/.test(before) && /^\d(?:\.(\d+))?E\+\d+$/i.exec(cell);
  if (!scientific) return false;
  return Number(cell) === Number(Number(before).toExponential(Math.min(scientific[1]?.length ?? 0, 20)));
}
