import { type Import, type ImportChoices, obstacle } from '../../core/contract/imports.ts';
import type { Allowance } from '../../core/contract/plan.ts';
import { Refusal } from '../../core/contract/result.ts';
import type { Operation } from '../../core/contract/runs.ts';
import { type AccountOptions, chooseConnection } from '../choose-connection.ts';
import { followRun } from '../follow-run.ts';
import { columnNamed } from '../mapping-options.ts';
import { applyMatches } from '../match-options.ts';
import { openSheet, type SheetOptions } from '../open-sheet.ts';
import { prepareResultPaths } from '../output-paths.ts';
import { printPlan } from '../print-plan.ts';
import { say } from '../report.ts';
import { reportWarnings } from '../warnings.ts';
import { withEngine } from '../with-engine.ts';

interface ImportOptions extends SheetOptions, AccountOptions {
  operation: Operation;
  match?: string[];
  rate: number;
  maxErrors: number;
  limit?: number;
  dryRun?: boolean;
  showSensitive?: boolean;
  resendAll?: boolean;
  sendHeld?: boolean;
  allow?: Allowance[];
  setExisting?: boolean;
  leavingColumn?: string;
  trustUpdateRoute?: boolean;
  wholeRecords?: boolean;
  failedCsv?: string;
  writtenCsv?: string;
}

export function importFile(file: string, options: ImportOptions): Promise<void> {
  return withEngine(async (engine) => {
    const opened = await openSheet(engine, file, options);
    const { id } = opened;
    const { dryRun = false, rate, maxErrors, limit, trustUpdateRoute, failedCsv, writtenCsv } = options;
    if (!dryRun)
      prepareResultPaths(
        file,
        [failedCsv, writtenCsv].flatMap((path) => path ?? []),
      );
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
    if (sheet.caution) say(sheet.caution);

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
    await followRun(engine, () => engine.ask('imports.send', { id, options: runOptions }), options.json, {
      warnings,
    });
  });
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
