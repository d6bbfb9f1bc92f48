import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { afterApplying, hang } from '../../tests/support/test-onetouch.ts';

test('a run that Muster closed on carries on after a restart, sending each row once', async () => {
  const { oneTouch, call, open, restart, resume } = await startTestEngine();
  const { id } = await open(madeUpCarers(12));
  const sending = call('imports.send', { id, options: {} });
  await new Promise((restarted) => {
    const closeMeanwhile = afterApplying(async (turn) => {
      await sending;
      restarted(restart());
      return hang(turn);
    });
    oneTouch.on('create', closeMeanwhile, { key: 'T003' });
  });

  const run = await call('runs.get', { id });
  expect(run).toMatchObject({ stop: { code: 'interrupted' }, counts: { created: 2, notSent: 10 } });
  expect((await resume(run)).counts.created).toBe(12);
  expect(oneTouch.received('create')).toHaveLength(12);
});

test('a create that lands as its process is killed is found by a resume, and not sent again', async () => {
  const { oneTouch, home, secret, call, importRows, resume, restart } = await startTestEngine();
  const run = await importRows(madeUpCarers(2), { limit: 1 });
  await restart();
  await oneTouch.clock.sleep(1000);

  const script = join(scratchFolder(), 'resume.mjs');
  writeFileSync(
    script,
    `import { createEngine } from ${JSON.stringify(new URL('../engine.ts', import.meta.url))};
     const [home, secret, id] = process.argv.slice(2);
     const secrets = { get: async (name) => (name.startsWith('data-key-') ? null : secret), set: async () => {} };
     await createEngine({ home, secrets, resultsFolder: home }).call('runs.resume', { id });`,
  );
  const child = spawn(process.execPath, [script, home, secret, run.id], { stdio: 'inherit' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const kill = afterApplying(async (turn) => {
    child.kill('SIGKILL');
    await exited;
    return turn.drop();
  });
  oneTouch.on('create', kill, { times: 1 });
  expect(await exited).toEqual([null, 'SIGKILL']);

  expect(await call('runs.get', { id: run.id })).toMatchObject({
    stop: { code: 'interrupted' },
    counts: { notSent: 1 },
  });
  expect((await resume(run)).counts.created).toBe(2);
  expect(oneTouch.received('create').map(({ key }) => key)).toEqual(['T001', 'T002']);
});
