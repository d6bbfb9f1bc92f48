import type { Endpoint } from '../../contract/connector.ts';
import { selectorOf } from '../../contract/selector-steps.ts';
import type { RecordPart } from '../../contract/sources.ts';
import { pivotsOf, ruleTest } from '../tables/pruner.ts';
import { isKeyedById } from './paging-signs.ts';
import { isObject, type JsonObject } from './selectors.ts';

const MAX_PARTS = 300;
const MAX_DEPTH = 8;
/** A pay number is a staff ID. */
const PAY_OR_BANK =
  /bank(?! ?(holiday|staff))|\b(iban|bic|swift)\b|sort ?code|\bacc(oun)?t ?(n[uoa]|holder)|salar|\bwages?\b|\bpay\b(?! (id|no|num|ref))|pay(rate|slip)|(hourly|daily) ?rate|compensation|remuneration|bonus|pension|tax ?code/;

function looksLikePay(name: string): boolean {
  return PAY_OR_BANK.test(
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[^a-z]+/gi, ' ')
      .toLowerCase(),
  );
}

/** What some records are made of. A group that looks like pay is one part, so that all that it may ever hold goes with it. */
export function partsOf(records: JsonObject[], endpoint: Endpoint): RecordPart[] {
  const pivots = pivotsOf(endpoint.pivotPaths).map(selectorOf);
  const found = new Map<string, string[]>();
  function walk(value: unknown, steps: string[], depth: number, isEntry = false): void {
    const name = steps.at(-1);
    const isWhole = depth > MAX_DEPTH || (name !== undefined && looksLikePay(name));
    if (!isWhole && Array.isArray(value) && value.length > 0) {
      for (const item of value) walk(item, steps, depth + 1, isEntry);
    } else if (isWhole || !isObject(value)) {
      if (name !== undefined && found.size < MAX_PARTS) found.set(selectorOf(steps), steps);
    } else {
      const isPivot = name !== undefined && !isEntry && pivots.includes(selectorOf(steps));
      const stepFor = (key: string) =>
        isPivot ? [] : name !== undefined && isKeyedById(value) ? ['*'] : [key];
      for (const [key, inner] of Object.entries(value))
        walk(inner, [...steps, ...stepFor(key)], depth + 1, isPivot);
    }
  }
  for (const record of records) walk(record, [], 0);

  const rules = endpoint.exclude.map((rule) => ruleTest(endpoint, rule, false));
  return [...found].map(([path, steps]) => {
    const alone = steps.reduceRight<unknown>((inner, step) => ({ [step]: inner }), 0) as JsonObject;
    return {
      path,
      looksLikePay: looksLikePay(steps.at(-1) ?? ''),
      leftOutBy: rules.find(({ isMetBy }) => isMetBy(alone))?.rule ?? null,
    };
  });
}
