export type CsvDialect = ReturnType<typeof dialectOf>;

const DELIMITERS = [',', '\t', ';', '|'];
const SAMPLE_LENGTH = 64 * 1024;
const SEP_LINE = /^sep=([^"\r\n]) *(?:\r\n?|\n)/i;

export function dialectOf(text: string) {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const sepLine = SEP_LINE.exec(sample);
  const unquoted = sample.replace(/(?<=^|[,\t;|\r\n])"(?:[^"]|"")*"/g, '');
  return {
    delimiter: sepLine?.[1] ?? likeliestDelimiter(unquoted.trimStart().split(/[\r\n]+/)),
    /** Splitting at `\n` also serves for `\r\n` and a mixture of the two, since cells are trimmed. */
    newline: unquoted.includes('\r') && !unquoted.includes('\n') ? '\r' : '\n',
    /** The length of a first line such as `sep=;`, which Excel obeys and does not show. */
    preambleLength: sepLine?.[0].length ?? 0,
  } as const;
}

/**
 * Papa Parse's own guess wants lines of equal width, which a title row spoils. Here the best evidence is a line
 * with just one kind of delimiter in it: the headings are such a line even when every address has commas.
 */
function likeliestDelimiter(lines: string[]): string {
  const candidates = DELIMITERS.map((delimiter) => {
    const others = DELIMITERS.filter((other) => other !== delimiter);
    const split = lines.filter((line) => line.includes(delimiter));
    const unmixed = split.filter((line) => !others.some((other) => line.includes(other)));
    return {
      delimiter,
      // A lone semicolon part of the way down a single column is only punctuation.
      plausible: split.length > 1 || split[0] === lines[0] || occurrences(delimiter, split) > 1,
      alone: occurrences(delimiter, unmixed),
      anywhere: occurrences(delimiter, split),
    };
  });
  const [best] = candidates
    .filter(({ plausible }) => plausible)
    .sort((a, b) => b.alone - a.alone || b.anywhere - a.anywhere);
  return best?.delimiter ?? ',';
}

function occurrences(delimiter: string, lines: string[]): number {
  return lines.reduce((total, line) => total + line.split(delimiter).length - 1, 0);
}
