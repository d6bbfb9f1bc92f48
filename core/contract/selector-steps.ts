/** A name in an object, or a place in a list. */
export type Step = string | number;

/**
 * `data[-1].id` has the steps data, -1 and id. A name with a dot in it is written `["@odata.nextLink"]`.
 * JSONPath's `$` and `[*]` are allowed, and add nothing.
 */
export function stepsOf(selector: string): Step[] {
  const bare = selector.replace(/^\$(?=$|[.[])/, '');
  return [...bare.matchAll(/\[\*?\]|\[(-?\d+)\]|\[(["'])(.*?)\2\]|([^.[]+)/gs)].flatMap(
    ([, index, , quoted, plain]): Step[] | string =>
      index === undefined ? (quoted ?? plain ?? []) : [Number(index)],
  );
}

export function selectorOf(steps: Step[]): string {
  return steps
    .map((step, place) => {
      if (typeof step === 'number') return `[${step}]`;
      // A leading $ would be read as JSONPath's.
      const isPlain = /^[^.[]+$/.test(step) && (place > 0 || step !== '$');
      return isPlain ? `${place > 0 ? '.' : ''}${step}` : `["${step}"]`;
    })
    .join('');
}

export function startsWith(steps: Step[], start: Step[]): boolean {
  return start.every((step, place) => steps[place] === step);
}
