import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startTestOneTouch } from '../../../tests/support/test-onetouch.ts';
import { CarerStore } from './carer-store.ts';
import { FIRST_CARERS, MASTER_USER, PRACTICE_LISTS, RESTRICTED_USER } from './contents.ts';
import { SPELL_MS } from './spells.ts';
import type { Way } from './ways.ts';

async function signedIn(user = MASTER_USER, options: Parameters<typeof startTestOneTouch>[0] = {}) {
  const oneTouch = await startTestOneTouch(options);
  const signIn = async () => (await (await oneTouch.send('auth', undefined, user)).json()).access_token;
  const token = await signIn();
  async function ask(path: string, body?: object, method?: string) {
    const answer = await oneTouch.send(path, token, body, method);
    const isJson = answer.headers.get('content-type')?.includes('json');
    return { status: answer.status, ...(isJson ? await answer.json() : { page: await answer.text() }) };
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

test('gives larger pages when asked, up to 500', async () => {
  const { oneTouch, ask } = await signedIn();
  oneTouch.has(madeUpCarers(500));
  expect((await ask('carers/all?per_page=200')).data).toHaveLength(200);
  expect((await ask('carers/all?per_page=1000')).data).toHaveLength(500);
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

describe('its ways', () => {
  const withWays = (...ways: Way[]) => signedIn(MASTER_USER, { ways, largestPage: 2 });
  const PRUDENCE = { external_id: 'P001', firstname: 'Prudence', lastname: 'Practice', location: 11 };
  const staffIds = ({ data }) => data.map((carer) => carer.external_id);

  test.each<[Way[], string, string, object]>([
    [[], 'POST', 'carer/update/P001', {}],
    [['own-id-update'], 'POST', 'carer/update/5001', {}],
    [['update-by-put'], 'PUT', 'carer/update/P001', {}],
    [['update-in-body'], 'POST', 'carer/update', {}],
    [['update-in-body', 'own-id-update'], 'POST', 'carer/update', { id: 5001 }],
  ])('with %j an update is %s %s, and no other form', async (ways, method, path, extra) => {
    const { oneTouch, ask } = await withWays(...ways);
    const others = ['POST', 'PUT']
      .flatMap((verb) => ['', '/P001', '/5001'].map((end) => [verb, `carer/update${end}`]))
      .filter(([verb, other]) => verb !== method || other !== path);
    for (const [verb, other] of others)
      expect([404, 405]).toContain((await ask(other, PRUDENCE, verb)).status);
    await ask(path, { ...PRUDENCE, ...extra, town: 'Newtown' }, method);
    expect(oneTouch.valuesOf('P001')).toMatchObject({ town: 'Newtown', position: 45 });
  });

  test.each<[Way, string, object]>([
    ['own-id-lookup', 'carer/get/5001', { external_id: 'P001' }],
    ['own-id-lookup', 'carer/get/P001', { status: 404 }],
    ['wraps-in-data', 'carer/get/P001', { data: { external_id: 'P001' } }],
    ['uk-dates', 'carer/get/P001', { dob: '09/05/1971' }],
    ['utc-dates', 'carer/get/P001', { dob: '1971-05-08T23:00:00.000000Z' }],
    ['utc-dates', 'carer/get/P002', { dob: '1984-11-23T00:00:00.000000Z' }],
    ['hides-location', 'carer/get/P001', { organisation: expect.not.objectContaining({ branch: null }) }],
    ['nested-paging', 'carers/all?page=3', { links: { next: null }, meta: { last_page: 3, total: 5 } }],
    ['ignores-page-size', 'carers/all?per_page=1', { last_page: 3 }],
    ['named-lists', 'carers/all', { carers: [{ id: '5001' }, { id: '5002' }], last_page: 3 }],
    ['named-lists', 'carer/statuses', { statuses: PRACTICE_LISTS.status }],
    ['named-lists', 'general/locations', { locations: PRACTICE_LISTS.location }],
    ['refuses-page-size', 'carers/all?per_page=500', { status: 422 }],
  ])('%s answers %s', async (way, path, answer) => {
    expect(await (await withWays(way)).ask(path)).toMatchObject(answer);
  });

  test.each<[Way, object, object]>([
    ['wraps-in-data', {}, { success: true, data: { id: 5006 } }],
    ['redirects-rejections', { location: 99 }, { status: 302 }],
    ['redirects-rejections', {}, { success: true }],
    ['merges-by-email', { primary_email: 'nobody.else@example.org' }, { id: 5006 }],
    ['success-as-text', { location: 99 }, { status: 200, success: 'false' }],
    [
      'query-error',
      { branch: 99, ni_number: 'QQ123456C' },
      { status: 500, error: expect.stringMatching(/query error.*QQ123456C/) },
    ],
  ])('%s answers a create with %j', async (way, changes, answer) => {
    expect(await (await withWays(way)).ask('carer/create', madeUpCarer(1, changes))).toMatchObject(answer);
  });

  const LONG = 'Flat 12, The Old Granary, Mill Lane';
  const LONG_EMAIL = 'a.very.long.address.indeed@example.org';
  const NUMBERS = {
    bank_sort_code: '00-00-84',
    bank_account_number: '12340000',
    bank_iban: 'GB00TEST12345678',
    ni_number: 'QQ123456C',
    pps: '1234567T',
  };

  test.each<[Way, object, object]>([
    [
      'masks-numbers',
      NUMBERS,
      {
        bank_sort_code: '**-**-84',
        bank_account_number: 'XXXX0000',
        bank_iban: '************5678',
        ni_number: '******56C',
        pps: '•••••67T',
      },
    ],
    ['masks-numbers', { town: 'Upton' }, { town: 'Upton', bank_sort_code: null, ni_number: null }],
    [
      'escapes-text',
      { lastname: "O'Neill", comment: '<"R&D"> é' },
      { lastname: 'O&#039;Neill', comment: '&lt;&quot;R&amp;D&quot;&gt; é' },
    ],
    [
      'cuts-text',
      { address: LONG, firstname: 'Łucja Zoë' },
      { address: LONG.slice(0, 30), firstname: '?ucja Zoë' },
    ],
    [
      'cuts-text',
      { external_id: LONG, primary_email: LONG_EMAIL },
      { external_id: LONG, primary_email: LONG_EMAIL },
    ],
    ['numeric-staff-ids', { external_id: '007' }, { external_id: 7 }],
    ['numeric-staff-ids', { external_id: '007A' }, { external_id: '007A' }],
    ['ignores-status', { status: 54 }, { status: 'Left' }],
    ['ignores-email', { primary_email: LONG_EMAIL }, { primary_email: LONG_EMAIL }],
  ])('%s shows a carer who was created with %j', async (way, changes, record) => {
    const { ask } = await withWays(way);
    const carer = madeUpCarer(1, changes);
    await ask('carer/create', carer);
    expect(await ask(`carer/get/${carer.external_id}`)).toMatchObject(record);
  });

  test.each<[Way[], object, object]>([
    [[], {}, { status: 54 }],
    [['resets-status'], {}, { status: 51 }],
    [['resets-status'], { status: 52 }, { status: 52 }],
    [['ignores-status'], { status: 52, town: 'Upton' }, { status: 54, town: 'Upton' }],
    [
      ['ignores-email'],
      { primary_email: 'new@example.org', status: 52 },
      { primary_email: 'old@example.org', status: 52 },
    ],
    [['ignores-email', 'blanks-omitted'], {}, { primary_email: 'old@example.org' }],
    [['numeric-staff-ids'], { town: 'Upton' }, { external_id: 7, town: 'Upton' }],
    [['numeric-staff-ids', 'update-in-body'], { town: 'Upton' }, { external_id: 7, town: 'Upton' }],
  ])('with %j, updating a leaver with %j stores %j', async (ways, changes, stored) => {
    const { oneTouch, ask } = await withWays(...ways);
    const carer = madeUpCarer(1, { external_id: '007' });
    oneTouch.has([{ ...carer, status: 54, primary_email: 'old@example.org' }]);
    const path = ways.includes('update-in-body') ? 'carer/update' : 'carer/update/007';
    expect(await ask(path, { ...carer, ...changes })).toMatchObject({ success: true });
    expect(oneTouch.valuesOf('007')).toMatchObject(stored);
  });

  test('merges-by-email gives an existing carer the new values, but not the staff ID', async () => {
    const { oneTouch, ask } = await withWays('merges-by-email');
    const carer = madeUpCarer(1, { primary_email: 'triona.trialrun@example.org' });
    expect(await ask('carer/create', carer)).toMatchObject({ id: 5003 });
    expect(oneTouch.valuesOf('P003')).toMatchObject({ ...carer, external_id: 'P003' });
    expect(oneTouch.carers.count()).toBe(FIRST_CARERS.length);
  });

  test('lagging-replica shows a write after four seconds, and checks writes against the present', async () => {
    const { oneTouch, ask } = await withWays('lagging-replica');
    await ask('carer/create', madeUpCarer(1));
    await ask('carer/update/P001', { ...PRUDENCE, town: 'Upton' });
    expect((await ask('carer/create', madeUpCarer(1))).status).toBe(422);
    await oneTouch.clock.sleep(3999);
    await ask('carer/update/P001', { ...PRUDENCE, town: 'Newtown' });
    expect((await ask('carer/get/T001')).status).toBe(404);
    expect(await ask('carer/get/P001')).toMatchObject({ town: null });
    expect(staffIds(await ask('carers/all?page=3'))).toEqual([null]);
    await oneTouch.clock.sleep(1);
    expect(await ask('carer/get/P001')).toMatchObject({ town: 'Upton' });
    expect(staffIds(await ask('carers/all?page=3'))).toEqual([null, 'T001']);
  });

  test('lagging-replica shows a test’s own changes at once', async () => {
    const { oneTouch, ask } = await withWays('lagging-replica');
    await ask('carer/update/P001', { ...PRUDENCE, town: 'Upton' });
    oneTouch.edit('P001', { town: 'Newtown' });
    oneTouch.has([madeUpCarer(1)]);
    expect(await ask('carer/get/P001')).toMatchObject({ town: 'Newtown' });
    expect(await ask('carer/get/T001')).toMatchObject({ external_id: 'T001' });
  });

  test('a list may shift, or leave archived carers out', async () => {
    expect(staffIds(await (await withWays('shifting-list')).ask('carers/all?page=2'))).toEqual([
      'P002',
      null,
    ]);
    const { oneTouch, ask } = await withWays('hides-archived');
    oneTouch.edit('P001', { status: 54 });
    expect(staffIds(await ask('carers/all'))).toEqual(['P002', 'P003']);
    expect(await ask('carer/get/P001')).toMatchObject({ status: 'Left' });
  });

  test('an update may be tidied, and may blank what it leaves out', async () => {
    const { oneTouch, ask } = await withWays('tidies-values', 'blanks-omitted');
    await ask('carer/update/P001', {
      ...PRUDENCE,
      lastname: 'PRACTICE ',
      sex: 'Female',
      phone_home: '01632 960001',
    });
    expect(oneTouch.valuesOf('P001')).toEqual({ ...PRUDENCE, sex: 'F', phone_home: '+441632960001' });
  });

  test('slash-404 adds a carer whom it then cannot find', async () => {
    const { ask } = await withWays('slash-404');
    expect(await ask('carer/create', madeUpCarer(1, { external_id: 'T/1' }))).toMatchObject({
      success: true,
    });
    expect((await ask('carer/get/T%2F1')).status).toBe(404);
  });

  test.each<[Way, number]>([
    ['expiry-403', 403],
    ['expiry-redirect', 302],
  ])('%s answers an expired token with %i', async (way, status) => {
    const { oneTouch, ask } = await withWays(way);
    await oneTouch.clock.sleep(15 * 60_000);
    expect((await ask('carers/all')).status).toBe(status);
  });

  test.each<[Way, object]>([
    ['wifi-page', { status: 200, page: expect.stringContaining('Wi-Fi') }],
    ['lists-down', { status: 503 }],
  ])('%s takes away each list in turn, for a spell', async (way, down) => {
    const { oneTouch, ask } = await withWays(way);
    expect(await ask('carers/all')).toMatchObject(down);
    await oneTouch.clock.sleep(SPELL_MS);
    expect(await ask('carers/all')).toHaveProperty('data');
    await oneTouch.clock.sleep(11 * 60_000);
    expect(await ask('carer/get-positions')).toMatchObject(down);
  });

  test('two answers to one question cannot be mixed', async () => {
    await expect(withWays('uk-dates', 'utc-dates')).rejects.toThrow('cannot be used together');
  });
});
