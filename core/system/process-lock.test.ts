import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { tryLock } from './process-lock.ts';

const HOLDER = `
  const { tryLock } = await import(${JSON.stringify(new URL('./process-lock.ts', import.meta.url))});
  globalThis.lock = tryLock(process.argv[1]);
  console.log('held');
  process.stdin.resume();`;

test('has one holder at a time, also within a process', () => {
  const path = join(scratchFolder(), 'test.lock');
  const lock = tryLock(path);
  expect(tryLock(path)).toBeNull();
  lock?.release();
  const next = tryLock(path);
  expect(next).not.toBeNull();
  next?.release();
});

test('dies with a process that is killed', async () => {
  const path = join(scratchFolder(), 'test.lock');
  const child = spawn(process.execPath, ['--input-type=module', '-e', HOLDER, path]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  expect(tryLock(path)).toBeNull();

  child.kill('SIGKILL');
  await once(child, 'exit');
  const lock = tryLock(path);
  expect(lock).not.toBeNull();
  lock?.release();
});
