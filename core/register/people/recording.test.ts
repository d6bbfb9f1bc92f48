import { expect, test } from 'vitest';
import { believedValue } from './carer.ts';
import { followInput, reviveCorrections } from './recording.ts';

const MISTAKE = { text: '31/02/1980', to: '1980-02-13', at: '2026-01-01' };
const NEW_TEXT = {
  input: '14/02/1980',
  text: '1980-02-14',
  wasSent: true,
  layout: 'payroll',
  firstRunId: 'later',
  startedAt: '2026-01-08',
};

test.each([
  ['a new text ends it', {}, { endedIn: 'later' }],
  ['the corrected text does not', { input: MISTAKE.to, text: MISTAKE.to }, {}],
  ['nor does the corrected text in another form', { input: '13/02/1980', text: MISTAKE.to }, {}],
  ['nor a blank', { input: '', text: '', wasSent: false }, {}],
  ['nor a file that never had the mistake', { layout: 'hr' }, {}],
  ['nor a run from before it was made', { startedAt: '2025-12-25' }, {}],
  [
    'another file with the mistake is noted',
    { input: MISTAKE.text, layout: 'hr' },
    { layouts: ['payroll', 'hr'] },
  ],
])('a correction: %s', (_, cell, changes) => {
  const correction = { ...MISTAKE, layouts: ['payroll'] };
  followInput('dob', correction, { ...NEW_TEXT, ...cell });
  expect(correction).toEqual({ ...MISTAKE, layouts: ['payroll'], ...changes });
});

test('a correction outlasts a file that has the corrected text in capitals', () => {
  const correction = { ...MISTAKE, text: 'Leds', to: 'Leeds', layouts: ['payroll'] };
  followInput('town', correction, { ...NEW_TEXT, input: 'LEEDS', text: 'LEEDS' });
  expect(correction.endedIn).toBeUndefined();
});

test('a write that is in doubt makes a field unknown only if it would change the field', () => {
  const inDoubt = { firstRunId: 'run', sequence: 2, before: { id: 11 } };
  expect(believedValue({ sent: [{ ...inDoubt, value: 11 }] })).toEqual({ id: 11 });
  expect(believedValue({ sent: [{ ...inDoubt, value: 12 }] })).toBeUndefined();
});

test('an undo does not bring back an old correction to the staff ID, which it only repeats', () => {
  const given = [
    { text: 'TBC', to: 'T001', endedIn: 'run' },
    { text: 'TBC', to: 'T002' },
  ];
  const carer = { fields: { external_id: { given: [...given] } } };
  reviveCorrections(carer, { external_id: 'T002' }, 'run');
  expect(carer.fields.external_id.given).toEqual(given);
});
