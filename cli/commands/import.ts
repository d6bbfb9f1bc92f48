import { type ImportChoices, obstacle } from '../../core/contract/imports.ts';
import { Refusal } from '../../core/contract/result.ts';
import type { RunOptions } from '../../core/contract/runs.ts';
import { type AccountOptions, chooseConnection } from '../choose-connection.ts';
import { followRun } from '../follow-run.ts';
import { applyMatches } from '../match-options.ts';
import { openSheet, type SheetOptions } from '../open-sheet.ts';
import { prepareResultPaths } from '../output-paths.ts';
import { printPlan } from '../print-plan.ts';
import { say } from '../report.ts';
import { reportWarnings } from '../warnings.ts';
import type { CommandEngine } from '../with-engine.ts';

interface ImportOptions
  extends SheetOptions,
    AccountOptions,
    Pick<ImportChoices, 'resendAll' | 'sendHeld' | 'allow'>,
    Pick<RunOptions, 'maxErrors' | 'limit' | 'trustUpdateRoute' | 'wholeRecords'> {
  match?: string[];
  rate: number;
  dryRun?: boolean;
  showSensitive?: boolean;
  setExisting?: boolean;
  failedCsv?: string;
  writtenCsv?: string;
}

export async function importFile(engine: CommandEngine, file: string, options: ImportOptions): Promise<void> {
  const opened = await openSheet(engine, file, options);
  const { id } = opened;
  const { dryRun = false, rate, maxErrors, limit, trustUpdateRoute, failedCsv, writtenCsv } = options;
  if (!dryRun) prepareResultPaths(file, [failedCsv, writtenCsv]);
  const connectionId = await chooseConnection(engine, options);
  const { resendAll, sendHeld, allow, setExisting } = options;
  const mapping = opened.mapping.map((mapped) => (setExisting ? { ...mapped, forExisting: true } : mapped));
  await engine.ask('imports.choose', { id, choices: { resendAll, sendHeld, allow, mapping, connectionId } });
  const problem = obstacle(await engine.askInTurn('imports.mapByValues', { id, requestsPerSecond: rate }));
  if (problem) throw new Refusal(problem);

  const sheet = await engine.askInTurn('imports.readAccount', {
    id,
    requestsPerSecond: rate,
    isPreview: dryRun,
  });
  await applyMatches(engine, sheet, options.match ?? []);
  // A real run has the caution among its notes.
  if (dryRun && sheet.caution) say(sheet.caution);

  const warnings = await reportWarnings(engine, id);
  if (dryRun) return printPlan(engine, sheet, warnings, options);

  const place = (path?: string) => (path ? { granted: engine.grantFile(path) } : undefined);
  const runOptions = {
    requestsPerSecond: rate,
    maxErrors,
    limit,
    trustUpdateRoute,
    wholeRecords: options.wholeRecords,
    failedFile: place(failedCsv),
    writtenFile: place(writtenCsv),
  };
  await followRun(engine, () => engine.ask('imports.send', { id, options: runOptions }), { warnings });
}
