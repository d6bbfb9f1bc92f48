/** A name in an object, or a place in a list. */
export type Step = string | number;

/** `data[-1].id` has the steps data, -1 and id. A name with a dot in it is written `["@odata.nextLink"]`. */
export function stepsOf(selector: string): Step[] {
  return [...selector.matchAll(/\[(-?\d+)\]|\["([^"]*)"\]|([^.[]+)/g)].map(([, index, quoted, plain]) =>
    index === undefined ? (quoted ?? plain ?? '') : Number(index),
  );
}

export function selectorOf(steps: Step[]): string {
  return steps
    .map((step, place) => {
      if (typeof step === 'number') return `[${step}]`;
      return /^[^.[]+$/.test(step) ? `${place > 0 ? '.' : ''}${step}` : `["${step}"]`;
    })
    .join('');
}

export function startsWith(steps: Step[], start: Step[]): boolean {
  return start.every((step, place) => steps[place] === step);
}
