import { SingleBar } from 'cli-progress';
import { NOT_ALL_DONE } from '../../core/contract/exit-status.ts';
import type { EndpointProgress, Extraction } from '../../core/contract/sources.ts';
import { counted } from '../../core/contract/words.ts';
import { findSource } from '../choose-source.ts';
import { unlockSource } from '../environment-secrets.ts';
import { onInterruption } from '../interruption.ts';
import { columns, print, say, TO_GO_AHEAD } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function extract(
  engine: CommandEngine,
  nameOrFile: string,
  { mode, allow }: { mode: Extraction['mode']; allow?: string[] },
): Promise<void> {
  const { source, connector } = await findSource(engine, nameOrFile);
  const { warnings } = await engine.ask('sources.check', { id: source?.id, connector });
  const { id: sourceId } = await engine.ask('sources.save', { id: source?.id, connector });
  const secrets = await unlockSource(engine, connector.auth);
  const allowsFewer = allow !== undefined;
  const started = await engine.askInTurn('extractions.start', { sourceId, mode, secrets, allowsFewer });
  const { id, status, message, cause, mend, endpoints, notes } = await follow(engine, started);

  const inFull = endpoints.filter((endpoint) => mode === 'incremental' && endpoint.mode === 'full');
  const allNotes = [
    ...warnings,
    ...inFull.map(({ name, reason }) => `“${name}” ran in full. ${reason}`),
    ...notes,
  ];
  const isFinished = status === 'finished';
  const advice = mend ? `Add to the endpoint: ${JSON.stringify(mend)}.` : TO_GO_AHEAD[cause ?? ''];
  const error = isFinished
    ? undefined
    : [message ?? 'The run was cancelled.', advice, 'The tables are as they were.'].filter(Boolean).join(' ');
  for (const line of [...allNotes, ...(error ? [error] : [])]) say(line);

  const { database, tables } = await engine.ask('sources.tables', { id: sourceId });
  const rows = Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
  const table = columns(
    tables.map(({ name, rows }) => [
      name,
      counted(rows, 'row'),
      describe(endpoints.find((one) => one.name === name)),
    ]),
  );
  const result = {
    run: id,
    status: isFinished ? status : 'stopped',
    reason: error,
    error,
    database,
    tables: rows,
    endpoints,
    notes: allNotes,
  };
  print(result, isFinished ? [...table, `Run ${id} finished. The tables are in ${database}`] : []);
  if (!isFinished) process.exitCode = NOT_ALL_DONE;
}

function describe(endpoint: EndpointProgress | undefined): string {
  const changes = endpoint?.changes;
  return changes ? `${changes.added} added, ${changes.changed} changed, ${changes.removed} removed` : '';
}

async function follow(engine: CommandEngine, { id }: Extraction): Promise<Extraction> {
  const bar = new SingleBar({ format: '{bar} {doing}', barsize: 20, clearOnComplete: true, linewrap: true });
  bar.start(100, 0, { doing: '' });
  const stopListening = onInterruption(() => engine.call('extractions.cancel', { id }));
  const unsubscribe = engine.subscribe((event) => {
    const now =
      event.type === 'extraction' && event.extraction.endpoints.find(({ state }) => state === 'fetching');
    if (now)
      bar.update((now.fraction ?? 0) * 100, { doing: `${now.name}: ${counted(now.records, 'record')}` });
  });
  try {
    return await engine.ask('extractions.wait', { id });
  } finally {
    unsubscribe();
    stopListening();
    bar.stop();
  }
}
