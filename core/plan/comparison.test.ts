import { expect, test } from 'vitest';
import { compareWithOneTouch } from './comparison.ts';

const LISTS = {
  status: [
    { id: 1, name: 'Active', type: 'Active' },
    { id: 2, name: 'Left', type: 'Archived' },
  ],
};
const MAPPING = ['external_id', 'phone_mobile'].map((field, column) => ({
  field,
  origin: { kind: 'column', column },
}));

function carer(changes = {}) {
  const fields = {
    external_id: { text: 'T1' },
    firstname: { text: 'Ada' },
    lastname: { text: 'Testa' },
    phone_mobile: { text: '07700 900001' },
    status: { id: 1 },
    ...changes,
  };
  const seen = Object.entries(fields).map(([field, shown]) => [field, { seen: { ...shown, sequence: 1 } }]);
  return { id: '1', fields, believed: fields, record: { fields: Object.fromEntries(seen) } };
}

function row(mobile: string, changes = {}) {
  const texts = { external_id: 'T1', phone_mobile: mobile };
  const checked = { values: texts, errors: [], warnings: [] };
  return {
    number: 2,
    texts,
    resolved: texts,
    checked,
    match: null,
    hasLeft: false,
    carer: carer(),
    ...changes,
  };
}

test.each([
  ['the same number in another form', row('+447700900001'), [], 1],
  ['another number', row('07700 900002'), ['different phone_mobile'], 0],
  ['an empty cell', row(''), ['emptyInSheet phone_mobile'], 1],
  ['a leaver who is still active', row('07700 900001', { hasLeft: true }), ['different status'], 0],
  ['an archived leaver', row('07700 900001', { hasLeft: true, carer: carer({ status: { id: 2 } }) }), [], 1],
  [
    'a hidden field',
    row('07700 900001', { carer: carer({ phone_mobile: undefined }) }),
    ['notCompared phone_mobile'],
    1,
  ],
  ['an unread carer', row('07700 900001', { isUnread: true }), ['notCompared null'], 0],
  ['no carer', row('', { carer: undefined, match: { kind: 'new' } }), ['missingFromOneTouch null'], 0],
  [
    'a carer out of reach',
    row('', { carer: undefined, match: { kind: 'unreachable' } }),
    ['notCompared null'],
    0,
  ],
])('a row with %s', (_, compared, expected, agreeing) => {
  const comparison = compareWithOneTouch([compared], [], MAPPING, LISTS);
  expect(comparison.findings.map(({ kind, field }) => `${kind} ${field}`)).toEqual(expected);
  expect(comparison.agreeing).toBe(agreeing);
});

test('a carer whom no row mentions is missing from the sheet, unless archived', () => {
  const { findings } = compareWithOneTouch([], [carer(), carer({ status: { id: 2 } })], MAPPING, LISTS);
  expect(findings).toMatchObject([{ kind: 'missingFromSheet', externalId: 'T1', name: 'Ada Testa' }]);
});
