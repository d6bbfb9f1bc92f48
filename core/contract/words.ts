/** "1 row", "1,779 rows". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? singular : plural}`;
}

/** "a, b and c". */
export function listed(items: (string | number)[], conjunction: 'and' | 'or' = 'and'): string {
  const type = conjunction === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat('en-GB', { type }).format(items.map(String));
}

/** Another program's words, as a sentence that more can follow: "down" becomes "Down." */
export function asSentence(text: string): string {
  const trimmed = text.trim();
  return trimmed.charAt(0).toUpperCase() + trimmed.slice(1) + (/[.!?]\W*$/.test(trimmed) ? '' : '.');
}

const MOST_NAMED = 10;

/** As `listed`, but a long list ends in "and others". */
export function listedFew(items: (string | number)[]): string {
  return listed(items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED), 'others'] : items);
}
