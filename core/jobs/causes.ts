import type { ProblemCode } from '../contract/result.ts';
import type { Run, StopCode } from '../contract/runs.ts';

// A problem's own message may quote a row or a reply. These can be sent to anyone.

const FAULT = 'Muster met a fault of its own.';
const NOT_SET_UP = 'Something that it needs has been removed, or has not been chosen.';
const NO_SPACE = 'Muster could not save to its data folder. The disk may be full.';
const TOO_MANY = 'It would add or change more carers than it allows.';
export const UNDELIVERED = 'A result file has not arrived.';
export const LEAVERS = 'Some carers have left, and are still active in OneTouch.';
export const UNTOLD = 'A message or its status file could not be sent.';
const STOPPED_BY_HAND = 'Somebody stopped it.';

const FEWER_CARERS = 'OneTouch’s list has lost most of its carers, and somebody must check that it is right.';

export const WAITED_BECAUSE: Record<ProblemCode, string> = {
  invalid: NOT_SET_UP,
  notFound: NOT_SET_UP,
  file: 'Its file is missing, cannot be read, or may be an old one.',
  needsPassword: 'Its workbook has a password that the job does not know.',
  mapping: 'Its rows are no longer laid out as they were.',
  noRows: 'It has no rows.',
  question: 'Its rows could be read in more than one way.',
  tooManyChanges: TOO_MANY,
  needsSecret: 'It does not have a password or key that it needs.',
  account: 'OneTouch could not be read, or refused the login.',
  fewerCarers: FEWER_CARERS,
  inUse: 'Something else was using its login, account or source for too long.',
  busy: 'Its last run is unfinished.',
  source: 'Its source failed.',
  storage: NO_SPACE,
  locked: 'Muster does not have the key to its data.',
  cancelled: STOPPED_BY_HAND,
  internal: FAULT,
};

const STOPPED_BECAUSE: Record<StopCode, string> = {
  paused: 'Its run is paused.',
  asked: STOPPED_BY_HAND,
  limit: 'Its run stopped after its first rows.',
  maxErrors: 'More rows failed than it allows.',
  maxChanges: TOO_MANY,
  unreachable: 'OneTouch could not be reached.',
  unavailable: 'OneTouch seems to be down.',
  signIn: 'OneTouch refused the login.',
  sharedLogin: 'Something else is signing in with its OneTouch login.',
  otherAccount: 'Its login now shows another account.',
  fewerCarers: FEWER_CARERS,
  wrongRoute: 'OneTouch did not take its updates.',
  notAsSent: 'OneTouch did something other than what it was asked.',
  refused: 'OneTouch refused its changes.',
  blanksFields: 'OneTouch empties the fields that an update leaves out.',
  unprovedRoute: 'Muster could not safely check that updates work.',
  storage: NO_SPACE,
  interrupted: 'Muster closed before it had finished.',
};

/** Why a run needs a person, if it does. */
export function causeOf({ stop, counts, failures, notAccepted, deliveries, leavers }: Run): string | null {
  if (stop) return STOPPED_BECAUSE[stop.code];
  const causes = [
    failures.toFix + failures.toRetry + counts.held > 0 && 'Some rows have failed or are held.',
    notAccepted > 0 && 'OneTouch did not accept some of the changes.',
    deliveries.some(({ problem }) => problem) && UNDELIVERED,
    leavers.length > 0 && LEAVERS,
  ];
  return causes.filter(Boolean).join(' ') || null;
}
