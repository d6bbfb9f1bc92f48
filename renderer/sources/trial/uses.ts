import type { Transformer } from '../../../core/contract/connector.ts';
import { type Step, selectorOf, startsWith, stepsOf } from '../../../core/contract/selector-steps.ts';
import { freeName } from '../form/rows.ts';
import { type EndpointValues, terminatorValues, transformerValues } from '../form/source-values.ts';

/** Something that a value in a reply can be used for. */
export interface Use {
  label: string;
  selector: string;
  changes: Partial<EndpointValues>;
}

const adding = (all: string[], one: string) => [...new Set([...all, one])];

/** The `id` of employees is `employeesId`. */
function outputName({ name, transformers }: EndpointValues, steps: Step[]): string {
  const words = steps.join(' ').match(/[A-Za-z\d]+/g) ?? [];
  const wanted = name + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  const taken = transformers.map((transformer) => transformer.name);
  return freeName(wanted, taken);
}

/** A path through a list or a pivoted group leads to each of its items, so it names none of them. */
function pathThrough({ pivotPaths }: EndpointValues, steps: Step[]): string {
  const path: Step[] = [];
  let isPivoted = false;
  for (const step of steps) {
    const namesItem: boolean = isPivoted || typeof step === 'number';
    if (!namesItem) path.push(step);
    isPivoted = !namesItem && pivotPaths.includes(selectorOf(path));
  }
  return selectorOf(path);
}

/** It takes the place of the first paging rule, and keeps that rule's parameter unless it is an address. */
function paging(endpoint: EndpointValues, selector: string, kind: 'cursor' | 'address' | 'page') {
  const old = endpoint.transformers.find(({ type }) => type !== 'output');
  const parameter = old?.parameter || kind;
  const rule: Transformer =
    kind === 'page'
      ? { type: 'incrementing', selector, parameter, step: 1 }
      : { type: 'translating', selector, ...(kind === 'cursor' && { parameter }) };
  return { transformers: [transformerValues(rule), ...endpoint.transformers.filter((one) => one !== old)] };
}

function inRecord(endpoint: EndpointValues, steps: Step[], value: unknown): Use[] {
  const selector = selectorOf(steps);
  const path = pathThrough(endpoint, steps);
  const pathUse = (label: string, list: 'exclude' | 'include' | 'pivotPaths'): Use => ({
    label,
    selector: path,
    changes: { [list]: adding(endpoint[list], path) },
  });
  const columns = [pathUse('Leave it out', 'exclude'), pathUse('Add it to “Keep only”', 'include')];
  if (Array.isArray(value)) return columns;
  if (typeof value === 'object' && value !== null)
    return [pathUse('Pivot it into a table', 'pivotPaths'), ...columns];
  const output = transformerValues({ type: 'output', selector, name: outputName(endpoint, steps) });
  const key: Use = {
    label: endpoint.keys.length > 0 ? 'Add it to the key' : 'Use it as the key',
    selector,
    changes: { keys: [...endpoint.keys, selector] },
  };
  return [
    ...(endpoint.keys.includes(selector) ? [] : [key]),
    {
      label: 'Pass it on to other endpoints',
      selector,
      changes: { transformers: [...endpoint.transformers, output] },
    },
    ...columns,
  ];
}

/** The uses of a plain value outside the records, or of a header. */
export function usesInReply(endpoint: EndpointValues, selector: string, value: unknown): Use[] {
  const use = (label: string, changes: Use['changes']): Use => ({ label, selector, changes });
  const address = use('It is the next page’s address', paging(endpoint, selector, 'address'));
  if (selector === 'link:next') return [address];
  const stop = (at: boolean | null) =>
    use(`Stop when it is ${at}`, { terminator: terminatorValues({ selector, value: at }) });
  if (typeof value === 'boolean') return [stop(false), stop(true)];

  const isCount = /^\d+$/.test(String(value));
  const watched = endpoint.terminator.selector;
  const comparison =
    watched && watched !== selector
      ? use(`Stop when ${watched} equals it`, {
          terminator: { kind: 'selector', selector: watched, value: selector },
        })
      : use('Watch it to know when to stop', { terminator: { kind: 'null', selector, value: '' } });
  return [
    use('It is the next page’s cursor', paging(endpoint, selector, 'cursor')),
    ...(isCount
      ? [
          use('It is this page’s number', paging(endpoint, selector, 'page')),
          use('It is the total number of records', { total: selector }),
        ]
      : [address]),
    comparison,
  ];
}

/** The uses of the value at `steps` in a reply. `records` is where the records are, or are proposed to be. */
export function usesOf(endpoint: EndpointValues, records: string, steps: Step[], value: unknown): Use[] {
  const selector = selectorOf(steps);
  const isPlain = typeof value !== 'object' || value === null;
  // A `?` at the end allows a bare list in place of the path.
  const isBare = records.endsWith('?') && typeof steps[0] === 'number';
  const start = isBare ? [] : stepsOf(records.replace(/\?$/, ''));
  const rest = steps.slice(start.length);
  const isListed = typeof rest[0] === 'number';
  const within = isListed ? rest.slice(1) : rest;
  const uses: Use[] = [];

  if (!isPlain && steps.every((step) => typeof step === 'string'))
    uses.push({ label: 'The records are here', selector, changes: { records: selector } });
  const isInRecord = startsWith(steps, start) && within.length > 0;
  if (isInRecord) {
    const own = inRecord(endpoint, within, value);
    uses.push(...own.map((use) => ({ ...use, changes: { ...use.changes, records } })));
  }
  if (isPlain && isInRecord && isListed) {
    const last = selectorOf([...start, -1, ...within]);
    const changes = paging(endpoint, last, 'cursor');
    uses.push({ label: 'Start the next page after the last of these', selector: last, changes });
  } else if (isPlain) {
    uses.push(...usesInReply(endpoint, selector, value));
  }
  return uses;
}
