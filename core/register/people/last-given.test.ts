import { expect, test } from 'vitest';
import { lastGiven, recordGiven } from './last-given.ts';

test('a job keeps its last value for a field until it gives that field under the linked staff ID', () => {
  const carer = { fields: {}, givenBy: {} };
  const linked = { jobId: 'payroll', via: 'N9' };
  recordGiven(carer, 'town', 'Oldtown', { jobId: 'payroll' }, {});
  recordGiven(carer, 'town', 'Othertown', {}, {});
  recordGiven(carer, 'lastname', 'Madeup', linked, {});
  expect(lastGiven(carer, 'town', linked)).toBe('Oldtown');
  recordGiven(carer, 'town', 'Newtown', linked, {});
  expect(lastGiven(carer, 'town', linked)).toBe('Newtown');
});
