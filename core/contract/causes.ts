import type { ProblemCode } from './result.ts';
import type { StopCode } from './runs.ts';

/**
 * One reason for a job to need a person. A problem's own message may quote a row or a reply, but these sentences can be
 * sent to anyone. {source}, {login} and {input} stand for the names of the job's source, login, and file or folder.
 */
export interface Cause {
  what: string;
  remedy: string;
  /** Where in the app it is mended. `rows` are the job's own, opened as an import. */
  place: 'source' | 'login' | 'job' | 'rows' | 'run' | 'connections' | 'nowhere';
  /** It usually ends by itself, so a scheduled job tries again, and its people are told to wait. */
  isPassing?: true;
}

function act(place: Cause['place'], what: string, remedy: string): Cause {
  return { place, what, remedy };
}

function wait(place: Cause['place'], what: string, remedy: string): Cause {
  return { place, what, remedy, isPassing: true };
}

const CHECK_ROWS = 'Open the job’s rows in Muster, check them, and send them or save the job again.';
const CARRY_ON = 'Open its run in Muster, and carry on with it or stop it.';
const READ_RUN = 'Open its run in Muster, which says what happened and how to go on.';
const NOT_SET_UP = act(
  'job',
  'Something that the job needs has been removed, or has not been chosen.',
  'Edit the job, and choose what its card says is missing.',
);
const TOO_MANY = act(
  'rows',
  'The job would add or change more carers than its limit.',
  'Look at the changes in Muster. If they are right, tell the job to go ahead.',
);
const STOPPED = act('nowhere', 'Somebody stopped the job.', 'Run the job again when you are ready.');

export const CAUSES = {
  sourceDown: wait(
    'source',
    'The source {source} is down, or cannot be reached.',
    'Check this computer’s network and proxy, then ask whoever runs that system.',
  ),
  sourceSignIn: act(
    'source',
    'The source {source} refused Muster’s sign-in. Its key or token may have expired.',
    'Get a new one from that system, and enter it on the source’s page.',
  ),
  sourceSecret: act(
    'source',
    'Muster does not have the key or token for the source {source}.',
    'Enter it on the source’s page.',
  ),
  sourceRecord: act(
    'source',
    'The source {source} said “not found” when it was asked about one of its own records.',
    'Open the source, which names the record and offers to take that as having nothing.',
  ),
  sourcePaging: act(
    'source',
    'Muster could not be sure of reading every record of the source {source}.',
    'Open the source, which says how to mend its paging.',
  ),
  sourceShrank: act(
    'source',
    'The source {source} gave less than half of the records that it had before.',
    'Check that system. If the records have really gone, accept that on the source’s page.',
  ),
  source: act(
    'source',
    'The source {source} answered with something other than its records.',
    'Open the source to read the answer, and test its settings.',
  ),

  proxySignIn: act(
    'nowhere',
    'The network’s proxy wants a sign-in before it lets Muster through.',
    'Ask whoever looks after the network to let Muster through.',
  ),

  unreachable: wait(
    'login',
    'OneTouch could not be reached with the login {login}.',
    'Check this computer’s network and proxy, then test the login in Connections.',
  ),
  unavailable: wait(
    'login',
    'OneTouch seems to be down for the login {login}.',
    'Ask OneTouch’s support whether there is a fault.',
  ),
  account: wait(
    'login',
    'OneTouch did not give its lists to the login {login}.',
    'Test the login in Connections, then ask OneTouch’s support.',
  ),
  signIn: act(
    'login',
    'OneTouch refused the password or token of the login {login}.',
    'Enter the right one in Connections.',
  ),
  needsSecret: act(
    'login',
    'Muster does not have the password or token of the login {login}.',
    'Enter it in Connections, and have Muster remember it.',
  ),
  sharedLogin: act(
    'login',
    'Something else keeps signing in to OneTouch as {login}.',
    'Ask OneTouch for a login that only Muster uses, and enter it in Connections.',
  ),
  otherAccount: act(
    'login',
    'The login {login} now shows another agency’s carers.',
    'Check the login’s user name in Connections.',
  ),
  fewerCarers: act(
    'rows',
    'OneTouch now lists far fewer carers for the login {login}.',
    'Check the list in OneTouch. If it is right, open the job’s rows in Muster and say so.',
  ),
  wrongRoute: act(
    'login',
    'OneTouch did not take the updates of the login {login}.',
    'Ask OneTouch how a carer is updated, and set that route in Connections.',
  ),
  refused: act(
    'run',
    'OneTouch refused the changes of the login {login}.',
    'Ask OneTouch to let that login change carers, then carry on with the run.',
  ),
  notAsSent: act('run', 'OneTouch did something other than what the job asked.', READ_RUN),
  blanksFields: act('run', 'OneTouch empties the fields that an update leaves out.', READ_RUN),
  unprovedRoute: act('run', 'Muster could not safely check that OneTouch takes updates.', READ_RUN),

  inputAway: wait(
    'job',
    'This computer cannot reach {input}.',
    'Reconnect the drive that it is on, or edit the job and choose its new place.',
  ),
  inputBusy: wait(
    'rows',
    'The spreadsheet at {input} is still being saved.',
    'Close the program that has it open, or export it again.',
  ),
  inputGone: act(
    'job',
    'There is nothing for the job to read at {input}.',
    'Put the spreadsheet there, or edit the job and choose its new place.',
  ),
  inputDoubt: act(
    'rows',
    'The spreadsheet at {input} may be an old one.',
    'Tell the job which file to send.',
  ),
  noRows: act(
    'rows',
    'The spreadsheet at {input} has headings but no carers.',
    'Export it again. If it is meant to be empty, tell the job to go ahead.',
  ),
  file: act(
    'job',
    'The spreadsheet at {input} is damaged, or Muster may not read it.',
    'Export it again, and check who may read it.',
  ),
  needsPassword: act(
    'job',
    'The workbook at {input} has a password that the job does not know.',
    'Edit the job and enter the password. The command takes it in MUSTER_FILE_PASSWORD.',
  ),
  mapping: act('rows', 'The rows from {input} are no longer laid out as they were.', CHECK_ROWS),
  question: act('rows', 'The rows from {input} could be read in more than one way.', CHECK_ROWS),

  tooManyChanges: TOO_MANY,
  maxChanges: TOO_MANY,
  invalid: NOT_SET_UP,
  notFound: NOT_SET_UP,
  cancelled: STOPPED,
  asked: STOPPED,
  inUse: wait(
    'nowhere',
    'Other work in Muster kept the job’s account or source busy for too long.',
    'Finish or stop that work in Runs.',
  ),
  interrupted: wait(
    'nowhere',
    'Muster closed before the job had finished.',
    'Keep Muster open while the job runs.',
  ),
  busy: act('run', 'The job’s last run is unfinished.', CARRY_ON),
  paused: act('run', 'The job’s run is paused.', CARRY_ON),
  limit: act('run', 'The job’s run stopped after its first rows.', CARRY_ON),
  maxErrors: act(
    'run',
    'More rows failed than the job allows.',
    'Open its run in Muster, fix those rows, and carry on.',
  ),
  storage: act(
    'nowhere',
    'Muster could not save to its data folder.',
    'Free some space on that computer’s disk.',
  ),
  locked: act(
    'nowhere',
    'Muster does not have the key to its data folder.',
    'Open Muster, and enter the recovery key.',
  ),
  internal: act(
    'nowhere',
    'Muster met a fault of its own.',
    'Run the job again. If the fault comes back, report it with what the job’s card says.',
  ),

  rows: act(
    'run',
    'Some of the job’s rows have failed or are held.',
    'Fix or decide them from the to-do list on Muster’s Home screen.',
  ),
  notAccepted: act(
    'run',
    'OneTouch did not accept some of the job’s changes.',
    'Key them into OneTouch. Muster’s to-do list names them.',
  ),
  undelivered: act(
    'connections',
    'One of the job’s result files has not arrived.',
    'Test its destination in Connections.',
  ),
  untold: act(
    'connections',
    'The job’s message or status file could not be sent.',
    'Test its channels and destinations in Connections.',
  ),
  leavers: act(
    'nowhere',
    'Some of the job’s carers have left, and are still active in OneTouch.',
    'Archive them from the to-do list on Muster’s Home screen.',
  ),
} satisfies Record<ProblemCode | StopCode, Cause> & Record<string, Cause>;

export type CauseCode = keyof typeof CAUSES;
