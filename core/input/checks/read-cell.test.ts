import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { lostValue, placeholderTest } from './cell-kinds.ts';
import { USUAL_FORMS } from './read-cell.ts';
import { textReader } from './read-text.ts';

const LOOKALIKES = [
  'none@none.com',
  'NoEmail@x.com',
  'Unknown@x.com',
  '1E5',
  'TBC1',
  'XX123456A',
  '1 Unknown',
];

it.each(Object.entries(USUAL_FORMS))(
  'a usual %s needs none of the checks that it is spared',
  async (field, form) => {
    const [isPlaceholder, read] = [placeholderTest(field), textReader(field, { isMisread: true })];
    // The generator takes neither a flag nor a look-ahead, so the form itself sifts what it makes.
    const generated = await fc.sample(fc.stringMatching(new RegExp(form.source.replace(/\(\?!.*?\)/, ''))), {
      seed: 7,
      numRuns: 1000,
    });
    const texts = [...generated, ...LOOKALIKES].filter((text) => form.test(text));
    expect(texts.length).toBeGreaterThan(900);
    expect(texts.filter((text) => isPlaceholder(text) || lostValue(field, text))).toEqual([]);
    expect(texts.map(read)).toEqual(texts.map((value) => ({ value })));
  },
);
