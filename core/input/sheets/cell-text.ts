const PLAIN = /^[ -~]*$/;
const ODD_SPACE = /[^\S \t\r\n]/g;
/** Control characters, soft hyphens, zero-width spaces and direction marks, which come along with a paste. */
const INVISIBLE = /[^\P{Cc}\t\r\n\x80-\x9f]|[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;
/** Joiners are part of how some scripts and emoji are written, but mean nothing beside a Latin letter. */
const IDLE_JOINER = /(?<![^\0-\u036f])[\u200c\u200d]+|[\u200c\u200d]+(?![^\0-\u036f])/g;

/** An apostrophe is a guard only before what Excel would take for a formula or number, so `'t Hart` has none. */
const GUARDED = /^'[\s']*[=+\-@\d]/;
const RECENT_TEXTS = 2 ** 14;
const FORMULA = /^[=+\-@]/;
const TEXT_FORMULA = /^="((?:[^"]|"")*)"$/;

/** The value that a cell's text stands for: with ordinary spaces, nothing invisible, and without whatever kept Excel from altering it. */
export function cleanCell(raw: string): string {
  const text = trim(raw);
  if (text[0] === "'" && GUARDED.test(text)) return trim(text.slice(1));
  if (text[0] === '=') {
    const quoted = TEXT_FORMULA.exec(text)?.[1];
    if (quoted !== undefined) return trim(quoted.replaceAll('""', '"'));
  }
  return text;
}

/**
 * Makes a `cleanCell` that gives the same string for every "Northfield" in a column, which saves memory and speeds up
 * each later step. Recent texts are found by their length and outer letters, because a `Map` costs more than it saves.
 */
export function sharingCleaner(): (raw: string, column: number) => string {
  const recent = Array<string>(RECENT_TEXTS).fill('');
  return (raw, column) => {
    const outer = raw.charCodeAt(0) * 131 + raw.charCodeAt(raw.length - 1) * 17;
    const slot = (column * 1021 + raw.length * 61 + outer) & (RECENT_TEXTS - 1);
    if (recent[slot] === raw) return recent[slot];
    const text = cleanCell(raw);
    if (text === raw) recent[slot] = text;
    return text;
  };
}

/** Text that Excel will not evaluate, and that `cleanCell` turns back into the value. */
export function guardCell(value: string): string {
  const text = trim(value);
  return FORMULA.test(text) || GUARDED.test(text) ? `'${text}` : text;
}

/** A copy of a row's cells, with empty ones added to make it at least this wide. */
export function padded(cells: string[], width: number): string[] {
  return Array.from({ length: Math.max(width, cells.length) }, (_, column) => cells[column] ?? '');
}

export function dropTrailingBlanks(cells: string[]): void {
  while (cells.at(-1) === '') cells.pop();
}

function trim(text: string): string {
  // This runs millions of times on a big file, so plain text is spared the patterns.
  const plain = text.trim();
  if (PLAIN.test(plain)) return plain;
  const spaced = plain.replace(/[\v\f]/g, ' ').replace(INVISIBLE, '');
  return spaced.replace(IDLE_JOINER, '').replace(ODD_SPACE, ' ').trim();
}
