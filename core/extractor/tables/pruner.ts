import type { Endpoint } from '../../contract/connector.ts';
import { isObject, type JsonObject, stepsOf } from '../connector/selectors.ts';

type Paths = string[][];

/** Makes the function that takes out of a record whatever must not reach the disk. */
export function pruner({ include, exclude, pivotPaths }: Endpoint): (record: JsonObject) => JsonObject {
  if (include.length + exclude.length === 0) return (record) => record;
  const paths = (all: string[]) =>
    all.map((path) => stepsOf(path).filter((step) => typeof step === 'string' && step !== ']') as string[]);
  const [included, excluded, pivots] = [paths(include), paths(exclude), paths(pivotPaths)];
  return (record) => prune(record, included.length > 0 ? included : [[]], excluded, pivots) as JsonObject;
}

const hasArrived = (paths: Paths) => paths.some((path) => path.length === 0);

/** A path passes through lists and pivoted objects, to each of their items. `*` is any name. */
function prune(value: unknown, included: Paths, excluded: Paths, pivots: Paths): unknown {
  if (hasArrived(included) && excluded.length === 0) return value;
  const deeperPivots = pivots.filter((path) => path.length > 0);
  const item = (inner: unknown) => prune(inner, included, excluded, deeperPivots);
  if (Array.isArray(value)) return value.map(item);
  if (!isObject(value)) return value;
  if (hasArrived(pivots))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, item(inner)]));

  return Object.fromEntries(
    Object.entries(value).flatMap(([name, inner]) => {
      const under = (paths: Paths) =>
        paths.filter(([step]) => step === name || step === '*').map((path) => path.slice(1));
      const kept = hasArrived(included) ? [[]] : under(included);
      return kept.length === 0 || hasArrived(under(excluded))
        ? []
        : [[name, prune(inner, kept, under(excluded), under(pivots))]];
    }),
  );
}
