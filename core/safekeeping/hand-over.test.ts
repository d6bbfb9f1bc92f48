import { expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { connectorFor } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

function paid(n: number, more = {}) {
  const { external_id, firstname, lastname, phone_mobile } = madeUpCarer(n);
  const row = { 'Employee No': external_id, Forename: firstname, Surname: lastname, Mobile: phone_mobile };
  return { ...row, Location: 'Riverside', Email: `carer${n}@example.com`, Team: 'Care', ...more };
}

const THIS_WEEK = [
  paid(1, { Email: 'carer1 at example.com' }),
  paid(2),
  paid(3),
  paid(4, { Team: 'Office' }),
];
const NEXT_WEEK = [...THIS_WEEK.with(2, paid(3, { Mobile: '07700 900999' })), paid(5)];

/** The owner has a filter, a correction, a value that was changed by hand, and a job with a schedule. */
async function startOwner() {
  const owner = await startOffice({ encrypts: true });
  const conditions = [{ heading: 'Team', test: 'is', texts: ['Care'] }];
  const { id } = await owner.drop('payroll.csv', THIS_WEEK, { conditions });
  await owner.call('imports.edit', {
    id,
    cells: [{ row: 2, field: 'primary_email', text: 'carer1@example.com' }],
  });
  await owner.send(id);
  owner.oneTouch.edit('T002', { lastname: 'Married' });
  await owner.fileJob([madeUpCarer(9)], { name: 'Nightly', schedule: { days: [7], times: ['23:00'] } });
  return owner;
}

const handOver = async ({ call, chosen }) =>
  call('settings.handOver', { folder: (await chosen('folder', scratchFolder())).path });

async function takeOver({ call }, { path: typed, code }) {
  return call('folder.takeOver', { path: await call('places.choose', { kind: 'backup', typed }), code });
}

async function nextPlan({ drop, plansOf }) {
  const plans = await plansOf((await drop('payroll.csv', NEXT_WEEK)).id);
  return plans.map(({ kind, changes, holds }) => ({ kind, changes, holds: holds.map(({ key }) => key) }));
}

const stateOf = async ({ call }) => ({
  isWarned: (await call('app.status', {})).handedOverAt !== null,
  isPaused: (await call('jobs.list', {})).find(({ name }) => name === 'Nightly').isPaused,
});

test('a deputy gets the plan that the owner would have, under her own key, and can hand back', async () => {
  const owner = await startOwner();
  const { oneTouch, settings, secret, connectionId } = owner;
  const file = await handOver(owner);
  expect(await stateOf(owner)).toEqual({ isWarned: true, isPaused: true });

  const deputy = await startOffice({ oneTouch, encrypts: true });
  const ownKey = await deputy.engine().recoveryKey();
  await expect(takeOver(deputy, { ...file, code: await owner.engine().recoveryKey() })).rejects.toThrow(
    'code',
  );
  const { toGiveAgain } = await takeOver(deputy, file);
  expect(toGiveAgain).toContainEqual(expect.stringContaining(settings.name));
  await deputy.call('connections.save', { ...settings, id: connectionId, secret });
  await deputy.restart();
  expect([await deputy.engine().recoveryKey(), await stateOf(deputy)]).toEqual([
    ownKey,
    { isWarned: false, isPaused: false },
  ]);

  const plan = await nextPlan(deputy);
  expect(plan.map(({ kind }) => kind)).toEqual(['unchanged', 'unchanged', 'changed', 'new']);
  expect(plan).toEqual(await nextPlan(owner));

  await deputy.sendDropped('payroll.csv', NEXT_WEEK);
  await takeOver(owner, await handOver(deputy));
  expect(await stateOf(owner)).toEqual({ isWarned: false, isPaused: false });
  oneTouch.takeWrites();
  await owner.sendDropped('payroll.csv', NEXT_WEEK);
  expect(oneTouch.takeWrites()).toEqual([]);
});

/** An owner with a secret of each kind has handed over to a deputy who has entered none of them. */
async function startAway() {
  const owner = await startOffice({ encrypts: true });
  const connector = connectorFor('https://hr.invalid', { connector: { auth: { type: 'bearer' } } });
  const source = await owner.call('sources.save', { connector, secrets: { token: 'made-up' } });
  await owner.call('channels.save', {
    name: 'Slack',
    way: { kind: 'slack' },
    secret: 'https://slack.invalid',
  });
  const place = { kind: 's3', bucket: 'results', region: 'eu-west-2', accessKeyId: 'KEY' };
  await owner.call('destinations.save', { name: 'Bucket', place, secret: 'made-up' });
  await owner.fileJob([madeUpCarer(9)], { filePassword: 'made-up' });
  const deputy = await startOffice({ oneTouch: owner.oneTouch, encrypts: true });
  expect((await takeOver(deputy, await handOver(owner))).toGiveAgain).toHaveLength(5);
  return { owner, deputy, source };
}

test('the owner’s own secrets serve again after a hand-back, though the deputy never entered them', async () => {
  const { owner, deputy } = await startAway();
  expect((await takeOver(owner, await handOver(deputy))).toGiveAgain).toEqual([]);
  expect(await owner.call('sources.list', {})).toMatchObject([{ secrets: 'keychain' }]);
});

test('the owner’s secrets never go to a server or user that the deputy has chosen', async () => {
  const { owner, deputy, source } = await startAway();
  const connector = { ...source.connector, baseUrl: 'https://other.invalid' };
  await deputy.call('sources.save', { id: source.id, connector, secrets: { token: 'hers' } });
  const login = { ...owner.settings, id: owner.connectionId, username: 'deputy', secret: 'hers' };
  await deputy.call('connections.save', login);
  const lacking = [expect.stringContaining('OneTouch login'), expect.stringContaining('source “hr”')];
  expect((await takeOver(owner, await handOver(deputy))).toGiveAgain).toEqual(lacking);

  expect((await takeOver(deputy, await handOver(owner))).toGiveAgain).toHaveLength(3);
  expect((await takeOver(owner, await handOver(deputy))).toGiveAgain).toEqual(lacking);
});

test('a hand-over that is cancelled resumes only the jobs that it paused', async () => {
  const owner = await startOwner();
  const idle = await owner.fileJob([madeUpCarer(8)], {
    name: 'Idle',
    schedule: { days: [7], times: ['22:00'] },
  });
  await owner.call('jobs.setPaused', { id: idle.id, isPaused: true });
  await handOver(owner);
  await expect(handOver(owner)).rejects.toThrow('already');
  await owner.call('settings.cancelHandOver', {});
  expect(await stateOf(owner)).toEqual({ isWarned: false, isPaused: false });
  expect(await owner.call('jobs.list', {})).toContainEqual(
    expect.objectContaining({ name: 'Idle', isPaused: true }),
  );
});
