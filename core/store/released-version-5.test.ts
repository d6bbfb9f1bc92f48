import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import Papa from 'papaparse';
import { expect, onTestFinished, test } from 'vitest';
import { restoreVersion5Folder } from '../../tests/support/released-folder.ts';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import { memoryKeychain } from '../../tests/support/test-engine.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';

// tests/fixtures/version-5/making/steps.ts shows what the office did, and who each staff ID is.

const ALL = { offset: 0, limit: 1000 };
const [CARE_ASSISTANT, SENIOR_CARER, LEFT, CAR] = [41, 42, 54, 71];

/** A data folder that commit 1c79415 left, opened by this version. A new computer has only the backup file. */
async function upgraded({ isNewComputer = false, hasLostFolder = false } = {}) {
  const { engineOptions, expected, folder, ...restored } = await restoreVersion5Folder();
  const newComputer = { home: join(folder, 'new-home'), secrets: memoryKeychain({ encrypts: true }) };
  const engine = createEngine({
    ...engineOptions,
    ...(isNewComputer && newComputer),
    ...(hasLostFolder && { home: newComputer.home }),
  });
  onTestFinished(() => engine.close());
  const call = async (name, input) => unwrap(await engine.call(name, input));
  const { runs, connections } = expected.ids;
  const ended = async (starting) => call('runs.wait', { id: (await starting).id });

  async function preview(text, connectionId = connections.master) {
    const { id } = await call('imports.open', { fileName: 'again.csv', bytes: Buffer.from(text) });
    await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
    await call('imports.readAccount', { id });
    return id;
  }
  return {
    ...expected,
    ...restored,
    runs,
    call,
    ended,
    preview,
    send: (id) => ended(call('imports.send', { id, options: { maxErrors: -1, setAsideProblems: true } })),
    resume: (id) => ended(call('runs.resume', { id })),
    rowsOfRun: async (id) => (await call('runs.rows', { id, ...ALL })).rows,
    rowsOfImport: async (id) => (await call('imports.rows', { id, filter: {}, ...ALL })).rows,
    writes: () => restored.oneTouch.takeWrites().sort(),
  };
}

// These leave out of a recorded answer what a later version is free to change.

const lastingHold = ({ kind, decision, carer }) =>
  kind === 'stale'
    ? { kind: expect.stringMatching(/conflict|kept/), decision }
    : { kind, decision, carer: carer && { oneTouchId: carer.oneTouchId } };

const lastingRun = ({ stop, ...run }) => ({ ...run, stop: stop && { code: stop.code } });

function lastingRunRow({ row, message, held, ...rest }) {
  return {
    ...rest,
    ...(row > 0 && { row }),
    ...(rest.outcome === 'failed' && { message }),
    held: held && { ...held, holds: held.holds.map(lastingHold) },
  };
}

/** T005 was removed from OneTouch, and would have been added again. T103's carer has another staff ID, and was held. */
const PLANNED_BETTER = {
  // A change of bank account is held, and an edit in OneTouch that the sheet has not caught up with is only listed.
  T001: { plan: { kind: 'held', changes: [{ from: '20000001' }], holds: [{ kind: 'bank' }] } },
  T007: { plan: { kind: 'unchanged', holds: [{ kind: 'kept', fields: ['location'] }] } },
  T032: { plan: { kind: 'unchanged', holds: [{ kind: 'kept', fields: ['phone_mobile'] }] } },
  // The two rows under T005's have lost their sort codes, as they would if that column had slipped up.
  T005: { plan: { holds: [{ kind: 'gone' }, { kind: 'shuffled' }] } },
  T103: { found: { externalId: 'T301' }, plan: { kind: 'unchanged' } },
};

function lastingImportRow({ errors, warnings: _, found: _found, plan, ...row }) {
  return {
    ...row,
    // A birth date of "unknown" now counts as empty.
    errors: row.texts.dob === 'unknown' ? [] : errors.map(({ field }) => ({ field })),
    plan: plan && { ...plan, holds: plan.holds.map(lastingHold) },
  };
}

/** A carer who was archived as a leaver has no row of the sheet, and so no fixed place among a run's rows. */
const inFixedOrder = (rows) =>
  rows.toSorted((a, b) => a.externalId.localeCompare(b.externalId) || a.outcome.localeCompare(b.outcome));

const cellsOf = (csv: string) => Papa.parse<string[]>(csv, { skipEmptyLines: true }).data;

test('logins, runs, rows and failed-rows files are as they were, and stay encrypted', async () => {
  const { call, answers, runs, rowsOfRun, home, oneTouch } = await upgraded();
  for (const name of ['connections.list', 'imports.list'])
    expect(await call(name, {}), name).toMatchObject(answers[name]);
  expect((await call('runs.list', ALL)).rows.map(({ id }) => id)).toEqual(answers['runs.list']);

  for (const [name, id] of Object.entries(runs)) {
    expect(await call('runs.get', { id }), name).toMatchObject(lastingRun(answers['runs.get'][name]));
    expect(inFixedOrder(await rowsOfRun(id)), name).toMatchObject(
      inFixedOrder(answers['runs.rows'][name]).map(lastingRunRow),
    );
    const before = cellsOf(answers['runs.resultFile'][name]);
    const { bytes } = await call('runs.resultFile', { id, kind: 'failed' });
    const now = cellsOf(Buffer.from(bytes).toString()).map((cells) => cells.slice(0, before[0].length));
    expect(now, name).toEqual(before);
  }
  expect(filesHolding(home, ['Madeup', 'Handtyped', '10000006'])).toEqual([]);
  expect(readdirSync(home)).not.toContain('damaged');
  expect(oneTouch.requests).toEqual([]);
});

test('the Carers screen, the list to key in and the corrections are as they were', async () => {
  const { call, answers, ids } = await upgraded();
  for (const [login, account] of Object.entries(ids.connections)) {
    expect(await call('carers.summary', { account }), login).toMatchObject(answers['carers.summary'][login]);
    const [sheet] = Object.values(XLSX.read((await call('carers.toKeyIn', { account })).bytes).Sheets);
    expect(XLSX.utils.sheet_to_json(sheet, { header: 1 }).slice(1), login).toEqual(
      answers['carers.toKeyIn'][login],
    );
  }
  expect((await call('corrections.list', ALL)).rows).toMatchObject(answers['corrections.list']);
});

test('next week’s files plan the same, with their links, decisions, corrections and sealed values', async () => {
  const { answers, sheets, ids, preview, rowsOfImport } = await upgraded();
  for (const [name, rows] of Object.entries(answers.nextWeek)) {
    const id = await preview(sheets[name], ids.connections[name === 'riverside' ? 'restricted' : 'master']);
    const expected = rows.map(
      (row) => (row.plan && PLANNED_BETTER[row.texts.external_id]) || lastingImportRow(row),
    );
    expect(await rowsOfImport(id), name).toMatchObject(expected);
  }
});

test('the stopped run carries on, and does not add the carer who was in doubt again', async () => {
  const { resume, runs, writes } = await upgraded();
  expect(await resume(runs.stopped)).toMatchObject({ status: 'finished', counts: { created: 4 } });
  expect(writes()).toEqual(['T051', 'T052', 'T053']);
});

test('held rows are sent as was decided, or as is decided now', async () => {
  const { call, resume, runs, writes } = await upgraded();
  expect((await resume(runs.approved)).counts).toMatchObject({ created: 4, updated: 2, held: 0 });
  expect(writes()).toEqual(['T021', 'T022', 'T024', 'T120', 'T123']);

  await call('runs.decide', { id: runs.undecided, rows: [2, 4], decision: 'send' });
  await call('runs.decide', { id: runs.undecided, rows: [3, 6], decision: 'skip' });
  expect((await resume(runs.undecided)).counts).toMatchObject({ created: 2, updated: 1, held: 1 });
  expect(writes()).toEqual(['T032', 'T130']);
});

test('a linked row is sent once its carer has the staff ID, and never adds a second carer', async () => {
  const { resume, runs, writes, oneTouch } = await upgraded();
  expect((await resume(runs.links)).counts).toMatchObject({ created: 0, updated: 1, held: 2 });
  expect(writes()).toEqual(['T102']);

  const hattie = oneTouch.carers.list().find(({ values }) => values.lastname === 'Handtyped');
  oneTouch.carers.change(hattie.id, { external_id: 'T101' });
  expect((await resume(runs.links)).counts).toMatchObject({ created: 0, held: 1 });
});

test('an old failed-rows file joins its run, which remembers its leaver and whom its fixed value is for', async () => {
  const { call, failedFile, preview, send, rowsOfRun, runs, writes, oneTouch } = await upgraded();
  const corrected = failedFile.replace(/Hovercraft(?=\r\n)/g, 'Car').replace(',unknown,', ',1966-01-15,');
  expect((await send(await preview(corrected))).fixes).toBe(runs.rejected);
  expect(writes()).toEqual(['T001', 'T045', 'T047']);
  expect(oneTouch.valuesOf('T001')).toMatchObject({ position: SENIOR_CARER, transport_type: CAR });
  expect(oneTouch.valuesOf('T045')).toMatchObject({ position: CARE_ASSISTANT, transport_type: CAR });
  expect((await rowsOfRun(runs.rejected)).filter(({ held }) => held)).toMatchObject([
    { row: 9, externalId: 'T046', held: { holds: [{ kind: 'leaver' }] } },
  ]);
  expect(await call('runs.get', { id: runs.rejected })).toMatchObject({
    counts: { created: 5, updated: 1, held: 1, failed: 2 },
    failures: { toFix: 0, toRetry: 0, putRight: 1, leftOut: 1 },
  });
});

test('carrying on retries only the row for which OneTouch was unavailable', async () => {
  const { resume, runs, writes } = await upgraded();
  expect((await resume(runs.rejected)).failures).toMatchObject({ toFix: 3, toRetry: 0 });
  expect(writes()).toEqual(['T047']);
});

test('old runs can be undone, except for values that are sealed', async () => {
  const { call, ended, runs, writes, oneTouch } = await upgraded();
  await ended(call('runs.undo', { id: runs.toUndo, archiveStatusId: LEFT }));
  expect(oneTouch.valuesOf('T020').phone_mobile).toBe('07700 900020');
  expect(oneTouch.valuesOf('T019').status).toBe(LEFT);
  await ended(call('runs.undo', { id: runs.leavers }));
  expect(writes()).toEqual(['T003', 'T004', 'T019', 'T020']);
  expect(oneTouch.valuesOf('T004').status).not.toBe(LEFT);

  expect((await call('runs.previewUndo', { id: runs.bankChanged })).rows).toMatchObject([
    { externalId: 'T001', restores: [], left: [{ field: 'bank_account_number', reason: 'removed' }] },
  ]);
});

test('unfinished imports open with their edits, and can be sent', async () => {
  const { call, answers, ids, runs, rowsOfImport, send, writes, oneTouch } = await upgraded();
  for (const [name, id] of Object.entries(ids.imports))
    expect(await rowsOfImport(id), name).toMatchObject(answers['imports.rows'][name].map(lastingImportRow));
  expect((await call('imports.openRejected', { runId: runs.rejected })).id).toBe(ids.imports.rejectedRows);

  await send(ids.imports.file);
  expect((await send(ids.imports.rejectedRows)).fixes).toBe(runs.rejected);
  expect(writes()).toEqual(['T030', 'T045', 'T060']);
  expect(oneTouch.valuesOf('T060').dob).toBe('1980-02-13');
  expect(oneTouch.valuesOf('T045')).toMatchObject({ position: CARE_ASSISTANT, transport_type: CAR });
});

test('the job runs, with its mapping and the correction to its file', async () => {
  const { call, answers, ids, jobInput, writes } = await upgraded();
  const [{ lastRun, ...job }] = answers['jobs.list'];
  expect((await call('jobs.list', {})).slice(0, 1)).toMatchObject([
    { ...job, lastRun: { id: lastRun.id, runId: lastRun.runId, status: lastRun.status } },
  ]);
  writeFileSync(jobInput, readFileSync(jobInput, 'utf8').replace('unknown', '1983-01-15'));
  const { runId } = await call('jobs.run', { id: ids.jobs.weekly });
  expect((await call('runs.get', { id: runId })).counts).toMatchObject({ created: 1, unchanged: 2 });
  expect(writes()).toEqual(['T063']);
});

test('remembered mappings have become jobs, under which their next files open', async () => {
  const { call, ids } = await upgraded();
  const jobs = (await call('jobs.list', {})).filter(({ input }) => input.kind === 'dropped');
  expect(jobs.map(({ name }) => name)).toEqual(expect.arrayContaining(['first', 'links', 'stopped']));
  const links = jobs.find(({ name }) => name === 'links');
  expect(links).toMatchObject({ connectionId: ids.connections.master, missing: [] });
  const bytes = Buffer.from(`${links.headings}\nT900,Ada,Testa,Riverside,Ely,`);
  const { id, job, jobChoices } = await call('imports.open', { fileName: 'next.csv', bytes, findsJob: true });
  expect((job ? [job] : jobChoices).map(({ name }) => name)).toEqual(['links']);
  expect(await call('imports.useJob', { id, jobId: links.id })).toMatchObject({
    mappingProblems: [],
    leavingColumn: 5,
  });
});

test('the backup restores on a new computer, with its unfinished runs ended', async () => {
  const { call, answers, backup, recoveryKey, runs, ids, rowsOfImport } = await upgraded({
    isNewComputer: true,
  });
  const path = await call('places.choose', { kind: 'backup', typed: backup });
  const { endedRuns } = await call('folder.restore', { path, recoveryKey });
  const unfinished = ['rejected', 'stopped'];
  expect(endedRuns.sort()).toEqual(unfinished.map((name) => `${name}.csv`));

  // The job was made after the backup.
  const { job: _, ...backedUp } = runs;
  for (const [name, id] of Object.entries(backedUp)) {
    const { counts } = answers['runs.get'][name];
    expect(await call('runs.get', { id }), name).toMatchObject({
      counts,
      ...(unfinished.includes(name) && { canCarryOn: false }),
    });
  }
  await expect(call('runs.resume', { id: runs.stopped })).rejects.toThrow(/backup/);
  expect((await call('corrections.list', ALL)).rows).toMatchObject(answers['corrections.list']);
  expect((await call('carers.toKeyIn', { account: ids.connections.master })).rows).toBe(2);
  expect(await rowsOfImport(ids.imports.file)).toMatchObject(
    answers['imports.rows'].file.map(lastingImportRow),
  );
});

test('a password under its old name in the keychain does not go to the server that a backup names', async () => {
  const { call, backup, recoveryKey } = await upgraded({ hasLostFolder: true });
  const path = await call('places.choose', { kind: 'backup', typed: backup });

  const { toGiveAgain } = await call('folder.restore', { path, recoveryKey });

  expect(toGiveAgain.filter((line) => line.includes('login'))).toHaveLength(2);
});
