import { expect, onTestFinished, test } from 'vitest';
import { restoreReleasedFolder } from '../../tests/support/released-folder.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';

const ALL = { offset: 0, limit: 1000 };

test('a data folder from version 0.1.0 opens with the same runs and rows', async () => {
  const { engineOptions, expected } = await restoreReleasedFolder();
  const { ids, answers } = expected;
  const engine = createEngine(engineOptions);
  onTestFinished(() => engine.close());

  expect(engine.notices).toEqual([]);
  expect(unwrap(await engine.call('runs.list', ALL))).toEqual(answers['runs.list']);
  for (const [name, rows] of Object.entries(answers['runs.rows'])) {
    const id = ids.runs[name as keyof typeof ids.runs];
    expect(unwrap(await engine.call('runs.rows', { id, ...ALL })).rows, name).toEqual(rows);
  }
});
