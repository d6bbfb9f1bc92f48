export type ProblemCode =
  /** The call's arguments do not fit the contract. */
  | 'invalid'
  | 'notFound'
  /** The file cannot be read, or is past a limit. */
  | 'file'
  | 'mapping'
  /** Muster will not guess: `question` says what a person must settle. */
  | 'question'
  /** The connection has no password or token to hand. */
  | 'needsSecret'
  /** OneTouch could not be reached, or refused the login. */
  | 'account'
  /** Another Muster process is using the login. Trying again later will do. */
  | 'loginInUse'
  /** Another run or another Muster process has something else that is needed. */
  | 'busy'
  /** A source's API answered with something other than its data. */
  | 'source'
  | 'storage'
  | 'cancelled'
  /** A bug in Muster. */
  | 'internal';

export type QuestionKind = 'dateOrder' | 'hiddenRows' | 'idOrName';

export interface Problem {
  code: ProblemCode;
  /** Plain English: what happened and what to do next. */
  message: string;
  question?: QuestionKind;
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

export function refuse(code: ProblemCode, message: string): never {
  throw new Refusal({ code, message });
}

export function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new Refusal(result.error);
  return result.value;
}
