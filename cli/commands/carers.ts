import { counted } from '../../core/contract/words.ts';
import { chooseConnection } from '../choose-connection.ts';
import { print, say } from '../report.ts';
import { prepareReport, type ReportCommandOptions, saveReport } from '../save-report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function saveCarers(
  engine: CommandEngine,
  options: ReportCommandOptions & { listOnly?: boolean; rate: number; allow?: 'fewer-carers' },
): Promise<void> {
  const { out, listOnly, rate } = options;
  const format = prepareReport(options);
  const connectionId = await chooseConnection(engine, options);
  say(listOnly ? 'Reading the list of carers.' : 'Reading the list of carers, then each one’s full record.');
  const notes = await engine.askInTurn('carers.refresh', {
    connectionId,
    inFull: listOnly ? [] : {},
    requestsPerSecond: rate,
    acceptsFewer: options.allow === 'fewer-carers',
  });
  const report = await engine.ask('carers.download', { account: connectionId, ...format });
  saveReport(out, report);
  print({ file: out, rows: report.rows, notes }, [`Wrote ${counted(report.rows, 'carer')} to ${out}`]);
  for (const note of notes) say(note);
}
