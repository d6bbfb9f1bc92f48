import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { systemClock } from '../clock.ts';
import { describeFault } from '../faults.ts';
import { Log } from './log.ts';
import { LogFile } from './log-file.ts';

test('a full log is moved aside and the oldest dropped, whichever of two writers fills it', () => {
  const folder = scratchFolder();
  const writers = [new LogFile(folder, 20), new LogFile(folder, 20)];
  for (let entry = 1; entry <= 7; entry++) writers[entry % 2]?.append(`entry ${entry}`);

  expect(readdirSync(folder)).toEqual(['muster.log', 'muster.previous.log']);
  expect(writers[0]?.read()).toBe('entry 4\nentry 5\nentry 6\nentry 7\n');
});

test('a log that cannot be written stops nothing', () => {
  const log = new LogFile(join(scratchFolder(), 'absent'));
  log.append('entry');
  expect(log.read()).toBe('');
});

test('a fault is described by its kind and its stack, with no message and no folder', () => {
  const error = Object.assign(new TypeError('Bad cell "Testa\n    at Testa (Testa.js:1:1)\n"'), {
    code: 'ERR_CELL',
  });
  const description = describeFault(error);

  expect(description).toMatch(/^TypeError ERR_CELL\n {4}at .*log\.test\.ts:\d+:\d+$/m);
  expect(description).not.toContain('Testa');
  expect(description).not.toContain(import.meta.dirname);
  expect(describeFault('Testa')).toBe('string');
});

test('a fault in a worker thread is logged', async () => {
  const log = new Log(scratchFolder(), systemClock);
  onTestFinished(() => log.close());
  const problems = JSON.stringify(new URL('../problems.ts', import.meta.url));
  const script = `import(${problems}).then(({ problemOf }) => problemOf(new RangeError('Testa')))`;
  await once(new Worker(script, { eval: true }), 'exit');

  expect(log.read()).toContain('fault RangeError');
});

test('the engine logs a run’s end, failed calls and faults, and no call that it does not have', async () => {
  const { engine, call, importRows } = await startTestEngine();
  engine().subscribe(() => JSON.parse('Testa'));
  const { id } = await importRows([
    { external_id: 'E1', firstname: 'Ada', lastname: 'Testa', location: 'Riverside' },
  ]);
  await engine().call('runs.get', { id: 'Testa' });
  await engine().call('Testa' as never, {} as never);
  const text = Buffer.from((await call('app.diagnostics', {})).bytes).toString();

  expect(text).toContain(`run ${id} finished operation=create created=1\n`);
  expect(text).toContain('call runs.get problem=notFound');
  expect(text).toMatch(/fault SyntaxError\n {4}at /);
  expect(text).toContain('Runs: 1\n');
  expect(text).not.toContain('Testa');
});
