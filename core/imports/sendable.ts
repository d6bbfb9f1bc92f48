import { FIELDS } from '../contract/fields.ts';
import { type Import, obstacle, type SheetValue } from '../contract/imports.ts';
import { type Problem, Refusal, refuse } from '../contract/result.ts';
import { listed } from '../contract/words.ts';
import type { OpenImport } from './open-import.ts';

function idOrName({ field, text, suggestions }: SheetValue): Problem {
  const meanings = listed(suggestions.map(({ id, name }) => `“${name}” (ID ${id})`));
  return {
    code: 'question',
    question: 'idOrName',
    message: `${FIELDS[field].label} “${text}” fits ${meanings}. Choose which is meant.`,
  };
}

/** Returns the import with its account read, or refuses with the first thing that keeps it from being sent. */
export async function sendable(opened: OpenImport, requestsPerSecond: number): Promise<Import> {
  const problem = obstacle(await opened.view());
  if (problem) throw new Refusal(problem);

  await opened.readAccount(requestsPerSecond, { unlessRead: true });
  const ambiguous = (await opened.thread.call('values')).find(({ state }) => state === 'ambiguous');
  if (ambiguous) throw new Refusal(idOrName(ambiguous));
  const { counts } = await opened.thread.call('review');
  if (counts.rows === counts.leftOut) refuse('file', 'There are no rows to send.');
  return opened.view();
}
