import { expect, test } from 'vitest';
import { madeUpCarer, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const column = (field: string, column: number) => ({ field, origin: { kind: 'column', column } });

test('a mapping that breaks a rule is refused, and nothing is sent', async () => {
  const { oneTouch, open, call, send, connectionId, settings } = await startTestEngine();
  const { id } = await open([madeUpCarer(1)]);
  const required = [column('external_id', 0), column('firstname', 1), column('lastname', 2)];
  const good = [...required, column('location', 4)];
  const sendWith = (mapping) => call('imports.choose', { id, choices: { mapping } }).then(() => send(id));

  await expect(sendWith(good.slice(1))).rejects.toThrow('(external_id) is required');
  await expect(sendWith([...good, column('shoe_size', 3)])).rejects.toMatchObject({
    problem: { code: 'invalid' },
  });
  await expect(sendWith([...good, column('firstname', 3)])).rejects.toThrow('more than once');
  await expect(sendWith([...good, column('pps', 3), column('ni_number', 3)])).rejects.toThrow('not both');
  await expect(sendWith(required)).rejects.toThrow('needs every carer’s Location');
  expect(oneTouch.received('create')).toEqual([]);

  await call('connections.save', { ...settings, id: connectionId, key: 'unsure' });
  expect((await sendWith(required)).counts.failed).toBe(1);
  expect(oneTouch.received('create').map(({ status }) => status)).toEqual([422]);
});

test('bad rows fail with no request, an exact repeat is unchanged, and empty values are not sent', async () => {
  const { oneTouch, importRows, rowsOf } = await startTestEngine();
  const good = madeUpCarer(1, { dob: '25/12/1980', unique_email: 'Y', primary_email: 'one@example.org' });
  const run = await importRows(
    [
      good,
      good,
      madeUpCarer(2),
      madeUpCarer(3, { firstname: ' ' }),
      madeUpCarer(4, { dob: '31/02/1980' }),
      madeUpCarer(5, { unique_email: 'maybe' }),
      madeUpCarer(6, { unique_email: 'yes' }),
      madeUpCarer(7),
      withNewMobile(madeUpCarer(7)),
    ],
    { maxErrors: -1 },
  );
  expect((await rowsOf(run)).map(({ outcome }) => outcome)).toEqual([
    'created',
    'unchanged',
    'created',
    ...Array(6).fill('failed'),
  ]);
  expect(oneTouch.received('create').map(({ body }) => body)).toEqual([
    { ...good, dob: '1980-12-25', unique_email: true },
    madeUpCarer(2),
  ]);
});

test('list values go as the account spells them, as IDs, or not at all', async () => {
  const { oneTouch, importRows, rowsOf } = await startTestEngine();
  oneTouch.on('list', reply(403), { key: 'get-areas' });
  const run = await importRows(
    [
      madeUpCarer(1, { position: 'senior  CARER', branch: '21', area: '31' }),
      madeUpCarer(2, { position: '41', branch: 'Main Office', area: 'South' }),
      madeUpCarer(3, { position: 'Senior Carrer' }),
      madeUpCarer(4, { status: 'Archived' }),
    ],
    { maxErrors: -1 },
  );
  expect(oneTouch.received('create').map(({ body }) => body)).toMatchObject([
    { position: 'Senior Carer', branch: 21, area: 31 },
    { position: 41, branch: 'Main Office', area: 'South' },
  ]);
  const [, , misspelt, archived] = await rowsOf(run);
  expect(misspelt.message).toContain('Senior Carer');
  expect(archived.message).toMatch(/Left.*Retired/);
});

test('a value that is one entry’s name and another’s ID is asked about', async () => {
  const { oneTouch, open, call, send } = await startTestEngine();
  oneTouch.on(
    'list',
    reply(200, [
      { id: 31, name: '32' },
      { id: 32, name: 'South' },
    ]),
    { key: 'get-areas' },
  );
  const { id } = await open([madeUpCarer(1, { area: '32' })]);
  await expect(send(id)).rejects.toMatchObject({ problem: { question: 'idOrName' } });
  await call('imports.match', { id, matches: [{ field: 'area', text: '32', to: 31 }] });
  await send(id);
  expect(oneTouch.received('create').map(({ body }) => body.area)).toEqual([31]);
});

test('where there is no list, the mapping can say that digits are a name', async () => {
  const { oneTouch, open, call, send } = await startTestEngine();
  const { id, mapping } = await open([madeUpCarer(1, { branch: '21' })]);
  const asName = mapping.map((one) => (one.field === 'branch' ? { ...one, sendAs: 'name' as const } : one));
  await call('imports.choose', { id, choices: { mapping: asName } });
  await send(id);
  expect(oneTouch.received('create').map(({ body }) => body.branch)).toEqual(['21']);
});
