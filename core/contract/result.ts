import type { CauseCode } from './causes.ts';
import type { Proposal } from './sources.ts';

export type ProblemCode =
  /** The call's arguments do not fit the contract. */
  | 'invalid'
  | 'notFound'
  /** The file cannot be read, or is past a limit. */
  | 'file'
  /** The workbook is protected, and its password is missing or wrong. */
  | 'needsPassword'
  | 'mapping'
  /** The input has no rows, or they are all left out. */
  | 'noRows'
  /** Muster will not guess: `question` says what a person must settle. */
  | 'question'
  /** A job would add or change more carers than it allows. */
  | 'tooManyChanges'
  /** The connection has no password or token to hand. */
  | 'needsSecret'
  /** OneTouch could not be reached, or refused the login. */
  | 'account'
  /** OneTouch's list has lost most of the known carers, and counts as unreadable until a person says that it is right. */
  | 'fewerCarers'
  /** Something else is using the login, the account or the source. Waiting for it will do. */
  | 'inUse'
  /** A run, or another Muster process, is in the way of what was asked. */
  | 'busy'
  /** A source's API answered with something other than its data. */
  | 'source'
  | 'storage'
  /** The data folder, or a backup, is encrypted and its key is not to hand. */
  | 'locked'
  | 'cancelled'
  /** A bug in Muster. */
  | 'internal';

export type QuestionKind =
  'job' | 'newSheets' | 'dateOrder' | 'swappedDates' | 'hiddenRows' | 'struckRows' | 'edits' | 'idOrName';

export interface Problem {
  code: ProblemCode;
  /** Plain English: what happened and what to do next. */
  message: string;
  question?: QuestionKind;
  /** What a job tells its people, where the code alone would say too little. */
  cause?: CauseCode;
  /** For a source: the settings of its endpoint that would put it right. */
  mend?: Proposal;
}

/** Failures cross every host boundary as data, because `contextBridge` drops an error's own properties. */
export type Result<T> = { ok: true; value: T } | { ok: false; error: Problem };

export function succeed<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function fail(code: ProblemCode, message: string): Result<never> {
  return { ok: false, error: { code, message } };
}

/** Carries a problem from wherever a call finds that it cannot go ahead to the edge, where it is a `Result`. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function refuse(code: ProblemCode, message: string, cause?: CauseCode): never {
  throw new Refusal({ code, message, ...(cause && { cause }) });
}

export function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Refusal(result.error);
  return result.value;
}
