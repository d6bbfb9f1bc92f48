import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { unlockWorkbook } from '../input/sheets/protected-workbook.ts';
import { problemOf } from '../system/problems.ts';
import { Draft, type DraftTarget } from './draft/draft.ts';
import type { Report } from './draft/opening.ts';
import type { RowEditor } from './draft/row-editor.ts';
import { rehearse } from './rehearsal.ts';

const REPORT_EVERY_MS = 100;

type Beginning<Start> = Start extends (report: Report, ...args: infer Args) => Draft
  ? (...args: Args) => DraftTarget
  : never;
type DraftStart = 'read' | 'load' | 'fix';
export type RowCalls = keyof RowEditor;

/** What a draft's thread can be asked. Its first call, apart from `unlock`, must be one of the three that begin a draft. */
export type DraftCalls = { [Name in DraftStart]: Beginning<(typeof Draft)[Name]> } & Omit<Draft, 'editor'> &
  RowEditor & { unlock: typeof unlockWorkbook };

let draft: Draft;
let reportedMs = 0;

const report: Report = (activity, fraction) => {
  if (fraction !== null && performance.now() - reportedMs < REPORT_EVERY_MS) return;
  reportedMs = performance.now();
  void parent.report.asEvent(activity, fraction);
};

function answer(name: string, args: unknown[]): unknown {
  try {
    if (name === 'unlock')
      return Reflect.apply(unlockWorkbook, null, args).catch((error: unknown) =>
        Promise.reject(problemOf(error)),
      );
    if (name === 'read' || name === 'fix' || name === 'load') {
      draft = Reflect.apply(Draft[name], Draft, [report, ...args]);
      return draft.target();
    }
    const owner = name in draft ? draft : draft.editor();
    return Reflect.apply(Reflect.get(owner, name), owner, args);
  } catch (error) {
    throw problemOf(error);
  }
}

const parent = createBirpc<{ report: Report }>(
  {},
  {
    on: (listener) => void parentPort?.on('message', listener),
    post: (message) => parentPort?.postMessage(message),
    resolver:
      (name) =>
      (...args) =>
        answer(name, args),
  },
);

if (workerData.hasTimeToSpare) rehearse();
