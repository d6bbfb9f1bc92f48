import { expect, test } from 'vitest';
import { WAY_NAMES } from '../../core/practice/onetouch/ways.ts';
import { mixtureOf, UNMIXED_WAYS } from './mixtures.ts';
import { workForAMonth } from './month.ts';

/** To try one mixture again, or many others: WAYS_SEEDS=7 or WAYS_SEEDS=100-199 npx vitest run tests/ways/mixed */
const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.WAYS_SEEDS ?? '1-8').split('-').map(Number);
const SEEDS = Array.from({ length: LAST_SEED - FIRST_SEED + 1 }, (_, index) => FIRST_SEED + index);

for (const seed of SEEDS) {
  const ways = mixtureOf(seed);
  test(`a month’s work comes out right with mixture ${seed}: ${ways.join(', ')}`, () => workForAMonth(ways));
}

test.skipIf(process.env.WAYS_SEEDS)('every way is in some mixture', () => {
  expect(new Set([...SEEDS.flatMap((seed) => mixtureOf(seed)), ...UNMIXED_WAYS])).toEqual(new Set(WAY_NAMES));
});
