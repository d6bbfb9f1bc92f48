import type { Endpoint } from '../../contract/connector.ts';
import { isObject, type JsonObject, readingsOf } from '../connector/selectors.ts';

/** Stands for any number of levels. */
const ANY_DEPTH = '**';

/** What is left of each path, at some place in a record. */
type Paths = string[][];

/** Makes the function that takes out of a record whatever must not reach the disk. */
export function pruner({ include, exclude, pivotPaths }: Endpoint): (record: JsonObject) => JsonObject {
  if (include.length + exclude.length === 0) return (record) => record;
  const included = include.length > 0 ? [...include, 'om_pivot_key'].flatMap(readingsOf) : [[]];
  const excluded = exclude.flatMap(readingsOf);
  const pivots = pivotsOf(pivotPaths).filter((path) => path.length > 0);
  return (record) => prune(record, included, excluded, pivots) as JsonObject;
}

const hasValue = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.length === 0 || value.some(hasValue)
    : !isObject(value) || Object.values(value).some(hasValue);

/** A rule for keeping or leaving out one thing, and whether a record has that thing. */
export interface RuleTest {
  rule: string;
  keeps: boolean;
  isMetBy(record: JsonObject): boolean;
}

export function ruleTest(endpoint: Endpoint, rule: string, keeps: boolean): RuleTest {
  const apply = pruner({ ...endpoint, include: keeps ? [rule] : [], exclude: keeps ? [] : [rule] });
  const isMetBy = (record: JsonObject) =>
    keeps
      ? hasValue({ ...apply(record), om_pivot_key: {} })
      : JSON.stringify(apply(record)) !== JSON.stringify(record);
  return { rule, keeps, isMetBy };
}

/** A pattern is only a precaution, so nothing is expected to match it. */
export function ruleTests(endpoint: Endpoint): RuleTest[] {
  return [
    ...endpoint.include.map((rule) => ruleTest(endpoint, rule, true)),
    ...endpoint.exclude.map((rule) => ruleTest(endpoint, rule, false)),
  ].filter(({ rule }) => !rule.includes('*'));
}

/** A pivoted object's own names are no part of a path, so a `*` that stands for them is dropped. */
export function pivotsOf(pivotPaths: string[]): Paths {
  return pivotPaths.flatMap(readingsOf).map((path) => path.filter((step) => step !== '*'));
}

const hasArrived = (paths: Paths) => paths.some((path) => path.length === 0);

/** A `*` in a step is any text, and makes the step ignore case. */
function matches(step: string, name: string): boolean {
  if (!step.includes('*')) return step === name;
  const parts = step.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 'is').test(name);
}

const bare = (name: string) => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** What is to be left out is found `loosely`: in any case or punctuation, and under the name that its column would have. */
function under(paths: Paths, name: string, loosely = false): Paths {
  return paths.flatMap((path): Paths => {
    const [step] = path;
    if (step === ANY_DEPTH) return [path, ...under([path.slice(1)], name, loosely)];
    if (step === undefined) return [];
    if (matches(step, name)) return [path.slice(1)];
    if (!loosely || step.includes('*') || !bare(name) || !bare(step).startsWith(bare(name))) return [];
    const rest = bare(step).slice(bare(name).length);
    return [rest ? [rest, ...path.slice(1)] : path.slice(1)];
  });
}

/** A path passes through lists to each of their items, and through pivoted objects with or without a step. */
function prune(value: unknown, included: Paths, excluded: Paths, pivots: Paths): unknown {
  if (hasArrived(included) && excluded.length === 0) return value;
  const deeperPivots = pivots.filter((path) => path.length > 0);
  if (Array.isArray(value)) return value.map((item) => prune(item, included, excluded, deeperPivots));
  if (!isObject(value)) return value;

  const isPivot = hasArrived(pivots);
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      const onward = (paths: Paths, loosely = false) => [
        ...(isPivot ? paths.filter(([step]) => step !== '*') : []),
        ...under(paths, name, loosely),
      ];
      const [kept, dropped] = [hasArrived(included) ? [[]] : onward(included), onward(excluded, true)];
      return kept.length === 0 || hasArrived(dropped)
        ? []
        : [[name, prune(inner, kept, dropped, isPivot ? deeperPivots : under(pivots, name))]];
    }),
  );
}
