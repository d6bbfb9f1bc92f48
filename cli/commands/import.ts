import { type Import, type ImportChoices, obstacle } from '../../core/contract/imports.ts';
import { Refusal } from '../../core/contract/result.ts';
import type { RunOptions } from '../../core/contract/runs.ts';
import { type AccountOptions, chooseConnection } from '../choose-connection.ts';
import { followRun } from '../follow-run.ts';
import { columnNamed } from '../mapping-options.ts';
import { applyMatches } from '../match-options.ts';
import { openSheet, type SheetOptions } from '../open-sheet.ts';
import { prepareResultPaths } from '../output-paths.ts';
import { printPlan } from '../print-plan.ts';
import { say } from '../report.ts';
import { reportWarnings } from '../warnings.ts';
import type { CommandEngine } from '../with-engine.ts';

interface ImportOptions
  extends Omit<SheetOptions, 'operation'>,
    AccountOptions,
    Pick<ImportChoices, 'operation' | 'resendAll' | 'sendHeld' | 'allow'>,
    Pick<RunOptions, 'maxErrors' | 'limit' | 'trustUpdateRoute' | 'wholeRecords'> {
  match?: string[];
  rate: number;
  dryRun?: boolean;
  showSensitive?: boolean;
  setExisting?: boolean;
  leavingColumn?: string;
  failedCsv?: string;
  writtenCsv?: string;
}

export async function importFile(engine: CommandEngine, file: string, options: ImportOptions): Promise<void> {
  const opened = await openSheet(engine, file, options);
  const { id } = opened;
  const { dryRun = false, rate, maxErrors, limit, trustUpdateRoute, failedCsv, writtenCsv } = options;
  if (!dryRun) prepareResultPaths(file, [failedCsv, writtenCsv]);
  const connectionId = await chooseConnection(engine, options);
  await engine.ask('imports.choose', { id, choices: { ...choicesOf(opened, options), connectionId } });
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

function choicesOf({ mapping, columns }: Import, options: ImportOptions): Partial<ImportChoices> {
  const { operation, resendAll, sendHeld, allow, setExisting, leavingColumn: leaving } = options;
  const headings = columns.map(({ heading }) => heading);
  return {
    operation,
    resendAll,
    sendHeld,
    allow,
    mapping: mapping.map((mapped) => (setExisting ? { ...mapped, forExisting: true } : mapped)),
    leavingColumn: leaving === undefined ? undefined : leaving === '' ? null : columnNamed(leaving, headings),
  };
}
