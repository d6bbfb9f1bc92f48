import { expect, test } from 'vitest';
import { rehearse } from './rehearsal.ts';

test('the made-up import is planned against its made-up account, as a real one would be', () => {
  expect(rehearse().plan?.counts).toMatchObject({ unchanged: 600, held: 0 });
});
