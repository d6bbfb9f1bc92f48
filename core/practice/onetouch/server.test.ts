import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startTestOneTouch } from '../../../tests/support/test-onetouch.ts';
import { CarerStore } from './carer-store.ts';
import { FIRST_CARERS, MASTER_USER, RESTRICTED_USER } from './contents.ts';

async function signedIn(user = MASTER_USER) {
  const oneTouch = await startTestOneTouch();
  const signIn = async () => (await (await oneTouch.send('auth', undefined, user)).json()).access_token;
  const token = await signIn();
  async function ask(path: string, body?: object) {
    const answer = await oneTouch.send(path, token, body);
    return { status: answer.status, ...(await answer.json()) };
  }
  return { oneTouch, signIn, ask };
}

test('a token lasts fifteen minutes', async () => {
  const { oneTouch, ask } = await signedIn();
  await oneTouch.clock.sleep(15 * 60_000 - 1);
  expect((await ask('carers/all')).status).toBe(200);
  await oneTouch.clock.sleep(1);
  expect((await ask('carers/all')).status).toBe(401);
});

test('a sign-in revokes that user’s token, and nobody else’s', async () => {
  const { oneTouch, ask, signIn } = await signedIn();
  await oneTouch.send('auth', undefined, RESTRICTED_USER);
  expect((await ask('auth', { ...MASTER_USER, password: 'wrong' })).status).toBe(401);
  expect((await ask('carers/all')).status).toBe(200);
  await signIn();
  expect((await ask('carers/all')).status).toBe(401);
});

test('the ninth request in a second gets a 429', async () => {
  const { oneTouch, ask } = await signedIn();
  const answers = await Promise.all(Array.from({ length: 8 }, () => ask('carers/all')));
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(1);
  await oneTouch.clock.sleep(1000);
  expect((await ask('carers/all')).status).toBe(200);
});

test.each([
  [{ location: '' }, 'The location field is required when branch is not present'],
  [{ location: '11' }, 'Location not found'],
  [{ status: 'Archived' }, 'No mathching status found'],
  [{ external_id: 'P001' }, 'The external id has already been taken.'],
  [{ dob: '01/02/1980' }, 'The dob must be a date in the form Y-m-d.'],
])('a master key’s create with %o is refused', async (changes, message) => {
  const { oneTouch, ask } = await signedIn();
  expect(await ask('carer/create', madeUpCarer(1, changes))).toMatchObject({ status: 422, message });
  expect(oneTouch.carers.count()).toBe(FIRST_CARERS.length);
});

test('a restricted key needs no location, and sees and writes only its own', async () => {
  const { ask } = await signedIn(RESTRICTED_USER);
  expect(await ask('carer/create', madeUpCarer(1, { location: '' }))).toMatchObject({ success: true });
  expect(await ask('carer/create', madeUpCarer(2))).toMatchObject({ message: 'Location not found' });
  expect((await ask('carer/get/P001')).status).toBe(404);
  expect((await ask('carer/update/P001', madeUpCarer(3))).status).toBe(404);
  expect((await ask('carers/all')).data.map((carer) => carer.external_id)).toEqual(['P002', null, 'T001']);
});

test('lists carers a hundred to a page', async () => {
  const { oneTouch, ask } = await signedIn();
  oneTouch.has(madeUpCarers(100));
  const [first, last] = [await ask('carers/all?page=1'), await ask('carers/all?page=2')];
  expect(first).toMatchObject({ last_page: 2, next_page_url: `${oneTouch.baseUrl}/carers/all?page=2` });
  expect(last).toMatchObject({ current_page: 2, next_page_url: null });
  expect([first.data.length, last.data.length]).toEqual([100, FIRST_CARERS.length]);
});

test('keeps its carers until it is reset, and never uses an ID again', () => {
  const path = join(scratchFolder(), 'carers.sqlite');
  const before = new CarerStore(path);
  const id = before.add(madeUpCarer(1));
  before.close();

  const store = new CarerStore(path);
  expect(store.find('T001')?.id).toBe(id);
  store.reset();
  expect(store.list().map(({ values }) => values)).toMatchObject(FIRST_CARERS);
  expect(store.list().every((carer) => carer.id > id)).toBe(true);
  store.close();
});
