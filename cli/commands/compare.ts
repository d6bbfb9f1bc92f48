import { NOT_ALL_DONE } from '../../core/contract/exit-status.ts';
import { obstacle } from '../../core/contract/imports.ts';
import { FINDINGS, type Finding } from '../../core/contract/reports.ts';
import { Refusal } from '../../core/contract/result.ts';
import { chooseConnection } from '../choose-connection.ts';
import { applyMatches } from '../match-options.ts';
import { openSheet, type SheetOptions } from '../open-sheet.ts';
import { prepareResultPaths } from '../output-paths.ts';
import { print, say } from '../report.ts';
import { prepareReport, type ReportCommandOptions, saveReport } from '../save-report.ts';
import type { CommandEngine } from '../with-engine.ts';

type CompareOptions = SheetOptions & ReportCommandOptions & { match?: string[]; rate: number };

export async function compare(engine: CommandEngine, file: string, options: CompareOptions): Promise<void> {
  const { out, match, rate: requestsPerSecond } = options;
  const format = prepareReport(options);
  const { id, notes } = await openSheet(engine, file, { ...options, operation: 'update' });
  for (const input of [file, options.join ?? file]) prepareResultPaths(input, [out]);
  const choices = { connectionId: await chooseConnection(engine, options) };
  const problem = obstacle(await engine.ask('imports.choose', { id, choices }));
  if (problem) throw new Refusal(problem);
  if (match)
    await applyMatches(
      engine,
      await engine.askInTurn('imports.readAccount', { id, requestsPerSecond }),
      match,
    );

  const { counts, agreeing, failed } = await engine.askInTurn('imports.comparison', {
    id,
    requestsPerSecond,
  });
  const report = await engine.ask('imports.comparisonFile', { id, ...format });
  saveReport(out, report);
  print({ file: out, rows: report.rows, counts, agreeing, failed, notes }, [
    `Rows that agree: ${agreeing}`,
    ...Object.entries(FINDINGS).map(([kind, label]) => `${label}: ${counts[kind as Finding['kind']]}`),
    `Wrote the comparison to ${out}. Nothing was sent.`,
  ]);
  for (const note of notes) say(note);
  if (failed > 0) process.exitCode = NOT_ALL_DONE;
}
