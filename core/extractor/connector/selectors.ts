import LinkHeader from 'http-link-header';
import { isLosslessNumber } from 'lossless-json';

export type JsonObject = Record<string, unknown>;

/** A reply, as selectors see it. Header names are in lower case. */
export interface Reply {
  json: unknown;
  headers: Record<string, string>;
}

/** A number too long for JavaScript is an object here, but stands for a plain value. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isLongNumber(value);
}

export function isLongNumber(value: object): boolean {
  return isLosslessNumber(value) && Object.getPrototypeOf(value) !== Object.prototype;
}

export function isPlain(value: unknown): boolean {
  return value !== undefined && value !== null && !Array.isArray(value) && !isObject(value);
}

/** `data[-1].id` has the steps data, -1 and id. A name with a dot in it is written `["@odata.nextLink"]`. */
export function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(/\[(-?\d+)\]|\["([^"]*)"\]|([^.[]+)/g)].map(([, index, quoted, plain]) =>
    index === undefined ? (quoted ?? plain ?? '') : Number(index),
  );
}

export function pathOf(steps: string[]): string {
  return steps
    .map((step, place) => (/^[^.[]+$/.test(step) ? `${place > 0 ? '.' : ''}${step}` : `["${step}"]`))
    .join('');
}

/** Makes the function that follows a path. It gives undefined where the path leads nowhere. */
export function follower(path: string): (start: unknown) => unknown {
  const steps = stepsOf(path);
  return (start) => {
    if (steps.length > 1 && isObject(start) && Object.hasOwn(start, path)) return start[path];
    let value = start;
    for (const step of steps) {
      if (Array.isArray(value)) value = /^-?\d+$/.test(String(step)) ? value.at(Number(step)) : undefined;
      else value = isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
    }
    return value;
  };
}

export function select({ json, headers }: Reply, selector: string): unknown {
  const [, kind, name = ''] = /^(header|link):\s*(.+)$/.exec(selector) ?? [];
  if (kind === 'header') return headers[name.toLowerCase()];
  if (kind === 'link') return LinkHeader.parse(headers.link ?? '').rel(name)[0]?.uri;
  return follower(selector)(json);
}
