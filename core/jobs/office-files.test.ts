import officeCrypto from 'officecrypto-tool';
import { expect, test } from 'vitest';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import { workbookOf } from '../../tests/support/test-draft.ts';
import { memoryKeychain } from '../../tests/support/test-engine.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

const HEAD = 'Staff ID,First name,Surname,Location';
const PASSWORD = 'made-up-workbook-password';

test('a protected workbook opens with its password, which a job keeps in the keychain alone', async () => {
  const { call, chosen, saveFile, saveJob, run, connectionId, keychain, home, restart } = await startOffice({
    keychain: memoryKeychain(),
  });
  const plain = workbookOf({ Staff: `${HEAD}\n1,Ada,Testa,Northfield` });
  const bytes = officeCrypto.encrypt(Buffer.from(plain), { password: PASSWORD, type: 'standard' });
  const open = (password) => call('imports.open', { fileName: 'staff.xlsx', bytes, password });
  await expect(open(undefined)).rejects.toMatchObject({ problem: { code: 'needsPassword' } });
  await expect(open('wrong')).rejects.toThrow('That is not this workbook’s password');

  const { id } = await open(PASSWORD);
  await call('imports.choose', { id, choices: { connectionId } });
  const job = await saveJob(id, { input: await chosen('file', saveFile('staff.xlsx', bytes)) });
  await restart();
  expect(await run(job)).toMatchObject({ status: 'finished', summary: '1 added.' });
  expect(JSON.stringify(await call('jobs.list', {}))).not.toContain(PASSWORD);
  expect(filesHolding(home, [PASSWORD])).toEqual([]);

  await call('jobs.save', { ...job, filePassword: 'changed' });
  expect(await run(job)).toMatchObject({ status: 'waiting', summary: expect.stringContaining('password') });
  expect(await call('jobs.run', { id: job.id, filePassword: PASSWORD })).toMatchObject({
    status: 'finished',
  });
  await call('jobs.remove', { id: job.id });
  expect([...keychain.held.values()]).not.toContain('changed');
});

test('a job waits for a file that was cut short', async () => {
  const { fileJob, saveFile, run, oneTouch } = await startOffice();
  const job = await fileJob(Buffer.from(`${HEAD}\n1,Ada,Testa,Northfield\n`));
  saveFile('staff.csv', Buffer.from(`${HEAD}\n1,Ada,Testa,Northfield\n2,Ben,Mo`));
  expect(await run(job)).toMatchObject({
    status: 'waiting',
    summary: expect.stringContaining('middle of a row'),
  });
  expect(oneTouch.takeWrites()).toEqual([]);
});

test('a rule for several rows is chosen once, and the job keeps it', async () => {
  const { sendDropped, oneTouch } = await startOffice();
  const posts = (last) => Buffer.from(`${HEAD},Town\n1,Ada,Testa,Northfield,Leeds\n1,Ada,Testa,,${last}\n`);
  const first = await sendDropped('posts.csv', posts('Otley'), { repeatedRows: 'last' });
  expect(first.counts).toMatchObject({ created: 1, unchanged: 1 });
  await sendDropped('posts.csv', posts('Ilkley'));
  expect(oneTouch.valuesOf('1').town).toBe('Ilkley');
});

test('a column of the account’s locations is mapped by its values, unless a person has unmapped it', async () => {
  const { open, send, call, oneTouch } = await startOffice();
  const rows = (id) => Buffer.from(`Staff ID,First name,Surname,Department\n${id},Ada,Testa,Riverside\n`);
  const { id } = await open(rows(2), { settledColumns: [3] });
  expect((await call('imports.mapByValues', { id })).mapping).toHaveLength(3);
  const { counts, notes } = await send((await open(rows(1))).id);
  expect([counts.created, notes]).toEqual([1, [expect.stringContaining('“Department” matches')]]);
  expect(oneTouch.valuesOf('1').location).toBe(12);
});

test('“tbc” over a good value is listed and not sent, and “N/A” over one says to clear it', async () => {
  const { importRows, rowsOf, oneTouch } = await startOffice();
  const rows = (town, email) => Buffer.from(`${HEAD},Town,Email\n1,Ada,Testa,Northfield,${town},${email}\n`);
  await importRows(rows('Leeds', 'ada@example.org'));
  oneTouch.takeWrites();
  const [{ notes }] = await rowsOf(await importRows(rows('N/A', 'tbc'), { operation: 'upsert' }));
  expect(notes.sort()).toEqual([
    expect.stringContaining('no longer has their town'),
    expect.stringContaining('“tbc”'),
  ]);
  expect(oneTouch.takeWrites()).toEqual([]);
});
