import { counted } from '../../core/contract/words.ts';
import { connectionIfNamed } from '../choose-connection.ts';
import { print } from '../report.ts';
import { prepareReport, type ReportCommandOptions, saveReport } from '../save-report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function saveChanges(
  engine: CommandEngine,
  options: ReportCommandOptions & { from?: string; to?: string },
): Promise<void> {
  const { out, from, to } = options;
  const format = prepareReport(options);
  const account = await connectionIfNamed(engine, options);
  const report = await engine.ask('history.changes', { account, from, to, ...format });
  saveReport(out, report);
  print({ file: out, rows: report.rows }, [`Wrote ${counted(report.rows, 'change')} to ${out}`]);
}
