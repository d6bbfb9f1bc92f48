import { expect } from 'vitest';
import type { CarerValues } from '../../core/contract/fields.ts';
import { noCounts, type Outcome, type Run } from '../../core/contract/runs.ts';
import { FIRST_CARERS } from '../../core/practice/onetouch/contents.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { revokeToken } from '../support/test-onetouch.ts';
import { type Office, startOffice } from './office.ts';
import { recordOf, SENSITIVE, staffRow } from './staff.ts';

const ARCHIVED = 54;
const CHANGES = { town: 'Newtown', phone_mobile: '07700 900999' };

/** These four start the second page, in this order. A shifting list misses the first. */
const MISSED = staffRow(21);
const ON_PAGE_TWO = staffRow(22);
const WITH_SLASH = staffRow(23, { external_id: 'T/023' });
const LEFT = staffRow(24);

const STAFF = [1, 2, 3, 4].map((n) => staffRow(n));
const STARTER = staffRow(5);

type Fate = [row: CarerValues, outcome: Outcome];

function byStaffId(records: CarerValues[]): Record<string, CarerValues[]> {
  return Object.groupBy(records, ({ external_id, lastname }) => String(external_id ?? lastname));
}

/** The run says just this of each row, and OneTouch holds what it held `before` with just those writes. */
async function check(office: Office, step: string, run: Run, fates: Fate[], before: CarerValues[]) {
  const rows = await office.rowsOf(run);
  const told = `${step} (${[run.stop?.message, ...rows.map(({ message }) => message)].filter(Boolean).join(' | ')})`;
  expect(run.stop, told).toBeNull();
  expect(await office.outcomesOf(run), told).toEqual(
    Object.fromEntries(fates.map(([{ external_id }, outcome]) => [external_id, outcome])),
  );
  const counts = noCounts();
  for (const [, outcome] of fates) counts[outcome]++;
  expect(run.counts, told).toEqual(counts);
  expect(JSON.stringify([run, rows.map(({ message }) => message)]), step).not.toMatch(SENSITIVE);

  const expected = byStaffId(before);
  for (const [row, outcome] of fates) {
    if (outcome !== 'created' && outcome !== 'updated') continue;
    const key = String(row.external_id);
    const [was] = expected[key] ?? [];
    expected[key] = [{ ...was, ...office.asKept(recordOf(row)), status: was?.status ?? 51 }];
    const { oneTouchId } = rows.find(({ externalId }) => externalId === key);
    expect(oneTouchId, `${step}: the ID of ${key}`).toBe(String(office.oneTouch.carers.find(key)?.id));
  }
  expect(byStaffId(office.records()), `${step}: the carers`).toEqual(expected);
}

async function create(office: Office): Promise<void> {
  const before = office.records();
  // Muster knows when a token runs out, so only one that ends early meets the server's answer to that.
  office.oneTouch.on('create', revokeToken, { skip: 1, times: 1 });
  const run = await office.send(await office.preview(STAFF, 'create'));
  await check(
    office,
    'Creating',
    run,
    STAFF.map((row) => [row, 'created']),
    before,
  );
}

async function sendAgain(office: Office): Promise<void> {
  const before = office.records();
  const run = await office.sendRows(STAFF);
  await check(
    office,
    'The same sheet again',
    run,
    STAFF.map((row) => [row, 'unchanged']),
    before,
  );
}

/**
 * Some mixtures leave no way to read a carer's record: the list does not give their own ID and the lookup needs it,
 * or their staff ID cannot go in the lookup's address. Their row may then fail, so long as the run says so truly.
 */
function unreadableAmong(ways: Way[]): CarerValues[] {
  if (!ways.includes('own-id-lookup')) return ways.includes('slash-404') ? [WITH_SLASH] : [];
  return [
    ...(ways.includes('shifting-list') ? [MISSED] : []),
    ...(ways.includes('hides-archived') ? [LEFT] : []),
  ];
}

function isSlashInUpdateAddress(ways: Way[]): boolean {
  return ways.includes('slash-404') && !ways.includes('own-id-update') && !ways.includes('update-in-body');
}

/** Where updates blank fields, the run must stop with nobody harmed, and go ahead when it is told to. */
async function pastBlanking(office: Office, run: Run, before: CarerValues[]): Promise<Run> {
  expect(run.stop?.code, 'The first update').toBe('blanksFields');
  expect(office.records().slice(0, before.length), 'The carers after the first update').toEqual(before);
  return office.resumeWithWholeRecords(run);
}

async function update(office: Office): Promise<Run> {
  const { oneTouch, ways } = office;
  const before = office.records();
  const changed = (row: CarerValues) => ({ ...row, ...CHANGES });
  const fates: Fate[] = [
    [{ ...WITH_SLASH, town: 'Newtown' }, isSlashInUpdateAddress(ways) ? 'failed' : 'updated'],
    ...STAFF.slice(0, 2).map((row): Fate => [changed(row), 'updated']),
    ...STAFF.slice(2).map((row): Fate => [row, 'unchanged']),
    [STARTER, 'created'],
    [{ ...MISSED, town: 'Newtown' }, 'updated'],
    [{ ...LEFT, town: 'Newtown' }, 'updated'],
    // Two people who are there already, under new staff IDs. Only her date of birth gives the second away.
    [{ ...ON_PAGE_TWO, external_id: 'N001' }, 'held'],
    [staffRow(6, { firstname: 'Hattie', lastname: 'Handtyped', dob: FIRST_CARERS[3].dob }), 'held'],
    // A stranger under somebody else's staff ID.
    [staffRow(7, { external_id: 'P001' }), 'held'],
    // No list of these can be read, so only OneTouch can refuse it.
    [staffRow(8, { transport_type: 'Hovercraft' }), 'failed'],
  ];
  const id = await office.preview(fates.map(([row]) => row));
  // A list that hides her makes the leaver look new. Nobody agreed to change a carer who is there, so she is held.
  const leaver = fates.findIndex(([row]) => row.external_id === LEFT.external_id);
  if ((await office.plansOf(id))[leaver].kind === 'new') fates[leaver][1] = 'held';
  await office.clock.sleep(20 * 60_000);
  oneTouch.on('update', revokeToken, { key: 'T002', times: 1 });
  let run = await office.send(id, { maxErrors: -1 });
  if (ways.includes('blanks-omitted')) run = await pastBlanking(office, run, before);
  const outcomes = await office.outcomesOf(run);
  for (const { external_id } of unreadableAmong(ways)) {
    if (outcomes[String(external_id)] === 'failed')
      fates.find(([row]) => row.external_id === external_id)[1] = 'failed';
  }
  await check(office, 'Updating', run, fates, before);
  return run;
}

async function undo(office: Office, updating: Run, before: CarerValues[]): Promise<void> {
  const { id, counts } = updating;
  const starter = office.oneTouch.valuesOf('T005');
  const preview = await office.patiently(() => office.call('runs.previewUndo', { id }));
  expect(preview.counts.created, 'The new carers in the undo’s preview').toBe(1);
  let run = await office.finish(
    await office.patiently(() => office.call('runs.undo', { id, archiveStatusId: ARCHIVED })),
  );
  if (run.stop?.code === 'blanksFields') run = await office.resumeWithWholeRecords(run);
  const messages = (await office.rowsOf(run)).flatMap(({ message }) => message ?? []).join(' | ');
  expect(run.stop, 'Undoing').toBeNull();
  expect(run.counts, `Undoing (${messages})`).toEqual({ ...noCounts(), updated: counts.updated + 1 });
  expect(office.records(), 'Undoing: the carers').toEqual([...before, { ...starter, status: ARCHIVED }]);
}

/** An office's first month with Muster, checked at every step. */
export async function workForAMonth(ways: Way[]): Promise<void> {
  const office = await startOffice(ways);
  office.alreadyHas([MISSED, ON_PAGE_TWO, WITH_SLASH, { ...LEFT, status: 'Left' }]);

  await create(office);
  await office.nextWeek();
  await sendAgain(office);
  await office.nextWeek();
  office.oneTouch.edit('T001', { comment: 'Typed in by the office' });
  const before = office.records();
  const updating = await update(office);
  await office.nextWeek();
  await undo(office, updating, before);
}
