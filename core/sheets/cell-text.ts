/** White space, and the soft hyphens, zero-width spaces and direction marks that come along with a paste. */
const INVISIBLE = /[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]/;

/** An apostrophe is a guard only before what Excel would take for a formula or number, so `'t Hart` has none. */
const GUARDED = /^'[\s']*[=+\-@\d]/;
const FORMULA = /^[=+\-@]/;
const TEXT_FORMULA = /^="((?:[^"]|"")*)"$/;

/** The value that a cell's text stands for: trimmed, and without whatever kept Excel from altering it. */
export function cleanCell(raw: string): string {
  const text = trim(raw);
  if (text[0] === "'" && GUARDED.test(text)) return trim(text.slice(1));
  if (text[0] === '=') {
    const quoted = TEXT_FORMULA.exec(text)?.[1];
    if (quoted !== undefined) return trim(quoted.replaceAll('""', '"'));
  }
  return text;
}

/** Text that Excel will not evaluate, and that `cleanCell` turns back into the value. */
export function guardCell(value: string): string {
  const text = trim(value);
  return FORMULA.test(text) || GUARDED.test(text) ? `'${text}` : text;
}

export function dropTrailingBlanks(cells: string[]): void {
  while (cells.at(-1) === '') cells.pop();
}

function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isInvisible(text, start)) start++;
  while (end > start && isInvisible(text, end - 1)) end--;
  return text.slice(start, end);
}

function isInvisible(text: string, index: number): boolean {
  // This runs millions of times on a big file, so printable ASCII is spared the pattern.
  const code = text.charCodeAt(index);
  return (code <= 0x20 || code > 0x7e) && INVISIBLE.test(text.charAt(index));
}
