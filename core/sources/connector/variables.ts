import { DateTime, Duration, type DurationUnit } from 'luxon';
import type { Connector, Endpoint, Variable } from '../../contract/connector.ts';

/** What `{name}` stands for. Null is a variable that is being left out, and takes its parameter with it. */
export type Bindings = Record<string, unknown>;

export interface Times {
  now: Date;
  /** With the lookback taken off. Null when an endpoint is fetched in full. */
  processedTo: Date | null;
}

type DateVariable = Extract<Variable, { type: 'date' | 'dateRange' }>;

export const PLACEHOLDER = /\{([A-Za-z][\w.-]*)\}/g;
const KEYWORDS = ['CurrentTime', 'ProcessedTo'];
const UNITS: [RegExp, DurationUnit][] = [
  [/^(s|secs?|seconds?)$/, 'seconds'],
  [/^(m|mins?|minutes?)$/, 'minutes'],
  [/^(h|hrs?|hours?)$/, 'hours'],
  [/^(d|days?)$/, 'days'],
  [/^(w|weeks?)$/, 'weeks'],
  [/^(mo|months?)$/, 'months'],
  [/^(y|years?)$/, 'years'],
];

const STRFTIME: Record<string, string> = {
  Y: 'yyyy',
  y: 'yy',
  m: 'MM',
  d: 'dd',
  H: 'HH',
  M: 'mm',
  S: 'ss',
  z: 'ZZZ',
};

/** Reads "7d", "2 weeks" or "P1M". The duration is invalid if `given` cannot be read. */
export function durationOf(given: string | number, bareUnit: DurationUnit): Duration {
  const text = String(given).trim();
  if (!/^([+-]?\d+ ?[a-z]*)( [+-]?\d+ ?[a-z]+)*$/i.test(text))
    return Duration.fromISO(text.replace(/^\+/, ''));
  const counts: Partial<Record<DurationUnit, number>> = {};
  for (const [, count, word = ''] of text.matchAll(/(\d+) ?([a-z]*)/gi)) {
    const spelt = word === 'M' ? 'months' : word.toLowerCase();
    const unit = word === '' ? bareUnit : UNITS.find(([pattern]) => pattern.test(spelt))?.[1];
    if (!unit) return Duration.invalid('unknown unit');
    counts[unit] = Number(count) * (text.startsWith('-') ? -1 : 1);
  }
  return Duration.fromObject(counts);
}

export function placeholdersIn(template: unknown): string[] {
  return [...(JSON.stringify(template) ?? '').matchAll(PLACEHOLDER)].map(([, name]) => name ?? '');
}

/** A connector's variables, and `CurrentTime` and `ProcessedTo`, which can be used without being declared. */
export function variablesOf({ variables }: Connector): Variable[] {
  const keywords = KEYWORDS.filter((word) => !variables.some(({ name }) => name === word));
  return [...variables, ...keywords.map((name): Variable => ({ name, type: 'date', value: name }))];
}

export function namesOffered(variable: Variable): string[] {
  return 'step' in variable ? [`${variable.name}.start`, `${variable.name}.end`] : [variable.name];
}

export function variablesUsed(
  connector: Connector,
  { path, headers, parameters, body }: Endpoint,
): Variable[] {
  const used = placeholdersIn([connector.baseUrl, path, headers, parameters, body]);
  return variablesOf(connector).filter((variable) =>
    namesOffered(variable).some((name) => used.includes(name)),
  );
}

export function usesProcessedTo(variable: Variable): boolean {
  return variable.type === 'date'
    ? variable.value === 'ProcessedTo'
    : variable.type === 'dateRange' && variable.from === 'ProcessedTo';
}

/** One set of bindings for each pass over an endpoint: one in all, unless it uses ranges. */
export function* passes(variables: Variable[], connector: Connector, times: Times): Generator<Bindings> {
  const [first, ...rest] = variables;
  if (!first) return yield {};
  for (const own of bindingsOf(first, connector, times)) {
    for (const others of passes(rest, connector, times)) yield { ...own, ...others };
  }
}

function* bindingsOf(variable: Variable, { startDate }: Connector, times: Times): Generator<Bindings> {
  const window = (start: unknown, end: unknown) => ({
    [`${variable.name}.start`]: start,
    [`${variable.name}.end`]: end,
  });
  if (variable.type === 'text') {
    yield { [variable.name]: variable.value };
  } else if (variable.type === 'numberRange') {
    const { from, to, step } = variable;
    for (let start = from; start <= to; start += step) yield window(start, Math.min(start + step - 1, to));
  } else if (variable.type === 'date') {
    const moment = momentOf(variable.value, variable, times)?.plus(durationOf(variable.offset ?? 0, 'days'));
    yield { [variable.name]: moment ? formatted(moment, variable) : null };
  } else {
    for (const [start, end] of dateWindows(variable, startDate, times))
      yield window(formatted(start, variable), formatted(end, variable));
  }
}

function* dateWindows(
  range: Extract<Variable, { type: 'dateRange' }>,
  startDate = '',
  times: Times,
): Generator<[DateTime, DateTime]> {
  const from =
    momentOf(range.from, range, times)?.plus(durationOf(range.offset ?? 0, 'days')) ??
    momentOf(startDate, range, times);
  const to = momentOf(range.to, range, times) ?? momentOf('CurrentTime', range, times);
  if (!from || !to) return;
  // A format that shows only the day would otherwise give two windows the same day.
  const showsTime = formatted(from.startOf('day'), range) !== formatted(from.endOf('day'), range);
  const first = showsTime ? from : from.startOf('day');
  const last = /^\d{4}-\d\d-\d\d$/.test(range.to) ? to.endOf('day') : to;
  const step = durationOf(range.step, 'days');
  // Counted from the first, so that a month after 31 January does not drag the later windows back to the 28th.
  const startOf = (index: number) => first.plus(step.mapUnits((count) => count * index));
  for (let index = 0; startOf(index) <= last; index++)
    yield [startOf(index), DateTime.min(startOf(index + 1).minus(1), last)];
}

export function momentOf(
  text: string,
  { timeZone: zone = 'UTC' }: Pick<DateVariable, 'timeZone'>,
  times: Times,
): DateTime | null {
  if (!KEYWORDS.includes(text)) return DateTime.fromISO(text, { zone });
  const date = text === 'CurrentTime' ? times.now : times.processedTo;
  return date && DateTime.fromJSDate(date, { zone });
}

function formatted(moment: DateTime, { format }: DateVariable): string | number {
  if (!format || /^(iso[ -]?(8601)?|rfc ?3339)$/i.test(format)) return moment.toISO() ?? '';
  if (/^(unix|epoch|%s)[ _-]?(s|seconds)?$/i.test(format)) return moment.toUnixInteger();
  if (/^(unix|epoch)[ _-]?(ms|millis(econds)?)$/i.test(format)) return moment.toMillis();
  if (format === 'date') return moment.toISODate() ?? '';
  // API documentation writes YYYY-MM-DD, %Y-%m-%d, XXX and a bare T or Z, which Luxon would take for other things.
  const tokens = format
    .replace(/%(\w)/g, (token, letter) => STRFTIME[letter] ?? token)
    .replace(/'[^']*'|\[[^\]]*\]|YYYY|YY|DD|(?<=[dD])T|(?<=[sS])(Z|XXX)$/g, (token) => {
      if (token === 'Z' || token === 'XXX') return moment.offset === 0 ? "'Z'" : 'ZZ';
      if (/^['[]/.test(token)) return `'${token.slice(1, -1)}'`;
      return token === 'T' ? "'T'" : token.toLowerCase();
    });
  return moment.setLocale('en-GB').toFormat(tokens);
}
