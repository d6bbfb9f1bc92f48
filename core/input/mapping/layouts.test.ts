import { describe, expect, it } from 'vitest';
import { applyLayout, fitsLayout } from './layouts.ts';

const column = (field, index) => ({ field, origin: { kind: 'column', column: index } });
const fixed = (field, text) => ({ field, origin: { kind: 'fixed', text } });

function layoutOf(headings, extra = []) {
  const mapping = [column('external_id', 0), column('firstname', 1), column('lastname', 2), ...extra];
  return { headings, mapping };
}

const HEADINGS = ['Clock', 'Given', 'Family', 'Line A', 'Line B', 'Phone', 'Pay', 'Grade'];

describe('knowing a layout again', () => {
  it.each([
    [
      'columns are moved, added or in another case',
      ['New', ...HEADINGS.toReversed().map((one) => one.toUpperCase())],
      HEADINGS,
      true,
    ],
    ['the file is another system’s', ['Clock', 'Given', 'Family', 'Shoe size'], HEADINGS, false],
    ['most of the file’s headings are new', HEADINGS, HEADINGS.slice(0, 3), false],
    ['a required column has gone', HEADINGS.slice(1), HEADINGS, false],
  ])('when %s', (_, headings, before, fits) => expect(fitsLayout(headings, layoutOf(before))).toBe(fits));
});

describe('applying a layout', () => {
  it('follows columns to their new places', () => {
    const layout = layoutOf(HEADINGS, [
      { field: 'address', origin: { kind: 'joined', columns: [3, 4] } },
      fixed('town', 'Sampleton'),
    ]);
    expect(applyLayout(layout, HEADINGS.toReversed()).mapping).toEqual([
      column('external_id', 7),
      column('firstname', 6),
      column('lastname', 5),
      { field: 'address', origin: { kind: 'joined', columns: [4, 3] } },
      fixed('town', 'Sampleton'),
    ]);
  });

  it('suggests fields for new columns, but leaves unused ones unused', () => {
    const automatic = [column('phone_mobile', 5), column('primary_email', 8)];
    expect(applyLayout(layoutOf(HEADINGS), [...HEADINGS, 'Email'], automatic).mapping.slice(3)).toEqual([
      column('primary_email', 8),
    ]);
  });

  it('drops a fixed value once its column has arrived', () => {
    const layout = layoutOf(HEADINGS, [fixed('location', 'Riverside')]);
    expect(applyLayout(layout, [...HEADINGS, 'Location'], [column('location', 8)]).mapping.slice(3)).toEqual([
      column('location', 8),
    ]);
  });

  it('does not guess between columns that share a heading once there is another', () => {
    const layout = layoutOf(HEADINGS, [column('phone_mobile', 5)]);
    expect(applyLayout(layout, ['Phone', ...HEADINGS]).mapping.map(({ field }) => field)).not.toContain(
      'phone_mobile',
    );
  });
});
