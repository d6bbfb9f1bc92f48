import { TODO_KINDS } from '../../core/contract/todo.ts';
import { groupBy } from '../../core/system/collections.ts';
import { type AccountOptions, connectionIfNamed } from '../choose-connection.ts';
import { print } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function listTodo(engine: CommandEngine, options: AccountOptions): Promise<void> {
  const all = await engine.ask('todo.list', { connectionId: await connectionIfNamed(engine, options) });
  const connections = await engine.ask('connections.list', {});
  const items = all
    .filter(({ isDismissed }) => !isDismissed)
    .map(({ kind, name, message, externalId, connectionId, runId }) => ({
      kind,
      message: `${externalId ? `${name} (${externalId})` : name}: ${message}`,
      externalId,
      account: connections.find(({ id }) => id === connectionId)?.name,
      run: runId,
    }));
  const hasSeveral = new Set(items.flatMap(({ account }) => account ?? [])).size > 1;
  const lines = [...groupBy(items, ({ kind }) => kind)].flatMap(([kind, alike]) => [
    `${TODO_KINDS[kind]}:`,
    ...alike.map(({ account, message }) => `  ${hasSeveral && account ? `[${account}] ` : ''}${message}`),
  ]);
  print({ items }, items.length > 0 ? lines : ['Nothing to do.']);
}
