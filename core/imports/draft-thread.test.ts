import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';

test('an import of one row needs few calls to its thread', async () => {
  const { importRows } = await startTestEngine();
  const posts = vi.spyOn(Worker.prototype, 'postMessage');
  onTestFinished(() => posts.mockRestore());
  await importRows(madeUpCarers(1));
  expect(posts.mock.calls.length).toBeLessThanOrEqual(18);
});
