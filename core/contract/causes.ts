import type { ProblemCode } from './result.ts';
import type { StopCode } from './runs.ts';

/**
 * One reason for a job to need a person. A problem's own message may quote a row or a reply, but these sentences can be
 * sent to anyone. {source}, {login} and {input} stand for the names of the job's source, login, and file or folder.
 */
export interface Cause {
  what: string;
  remedy: string;
  /** Where in the app the problem is fixed. `rows` opens the job's rows as an import. */
  place: 'source' | 'login' | 'job' | 'rows' | 'run' | 'connections' | 'nowhere';
  /** The problem usually ends by itself, so a scheduled job tries again, and its message says to wait. */
  isPassing?: true;
}

function act(place: Cause['place'], what: string, remedy: string): Cause {
  return { place, what, remedy };
}

function wait(place: Cause['place'], what: string, remedy: string): Cause {
  return { place, what, remedy, isPassing: true };
}

/** Where a remedy's button is. The card itself leaves these words out. */
export const ON_THE_CARD = ' on the job’s card in Muster';
const CHECK_ROWS = `Press “See its rows”${ON_THE_CARD}, and check how they are read. Then send them, or press “Save to the job…”.`;
const CARRY_ON = 'Open the job’s run in Muster, and carry on with it or stop it.';
const READ_RUN = 'Open the job’s run in Muster, which says what happened and how to go on.';
const NOT_SET_UP = act(
  'job',
  'Something that the job needs has been removed, or has not been chosen.',
  'Edit the job, and choose whatever is missing.',
);
const TOO_MANY = act(
  'rows',
  'The job would add or change more carers than its limit.',
  `Press “See its rows”${ON_THE_CARD}. If the changes are right, press “Go ahead”.`,
);
const STOPPED = act('nowhere', 'Somebody stopped the job.', 'Run the job again when you are ready.');

export const CAUSES = {
  sourceDown: wait(
    'source',
    'The source {source} is down, or cannot be reached.',
    'Check this computer’s network, then ask whoever runs the system that the source reads.',
  ),
  sourceSignIn: act(
    'source',
    'The source {source} refused Muster’s sign-in. The key or token may have expired.',
    'Get a new key or token, and enter it on the source’s page in Sources.',
  ),
  sourceSecret: act(
    'source',
    'Muster does not have the key or token for the source {source}.',
    'Enter the key or token on the source’s page in Sources.',
  ),
  sourceRecord: act(
    'source',
    'The source {source} said “not found” when it was asked about one of its own records.',
    'Open the source in Muster. It names the record, and offers to treat that record as empty.',
  ),
  sourcePaging: act(
    'source',
    'Muster could not be sure of reading every record of the source {source}.',
    'Open the source in Muster, which says what to change in its settings.',
  ),
  sourceShrank: act(
    'source',
    'The source {source} gave less than half as many records as before.',
    'Check whether the records have really gone. If they have, accept the smaller number on the source’s page.',
  ),
  source: act(
    'source',
    'The source {source} answered with something other than its records.',
    'Open the source in Muster to see what it answered, and test its settings.',
  ),

  proxySignIn: act(
    'nowhere',
    'The network’s proxy wants a sign-in before it lets Muster through.',
    'Ask whoever looks after the network to let Muster through.',
  ),

  unreachable: wait(
    'login',
    'OneTouch could not be reached with the login {login}.',
    'Check this computer’s network, then test the login in Connections.',
  ),
  unavailable: wait(
    'nowhere',
    'OneTouch seems to be down for the login {login}.',
    'Ask OneTouch’s support whether there is a fault.',
  ),
  account: wait(
    'login',
    'Muster could not read OneTouch’s lists, such as its list of carers, with the login {login}.',
    'Test the login in Connections, then ask OneTouch’s support.',
  ),
  signIn: act(
    'login',
    'OneTouch refused the password or token of the login {login}.',
    'Enter the right password or token in Connections.',
  ),
  needsSecret: act(
    'login',
    'Muster does not have the password or token of the login {login}.',
    'Enter the password or token in Connections, and have Muster remember it.',
  ),
  sharedLogin: act(
    'login',
    'Something else keeps signing in to OneTouch as {login}.',
    'Ask OneTouch for a login that only Muster uses, and enter it in Connections.',
  ),
  otherAccount: act(
    'login',
    'The login {login} now shows another agency’s carers.',
    'Check the login’s username in Connections.',
  ),
  fewerCarers: act(
    'rows',
    'OneTouch now lists far fewer carers for the login {login}.',
    'Check the list of carers in OneTouch. If it is right, open the job’s rows in Muster and accept the list.',
  ),
  wrongRoute: act(
    'login',
    'OneTouch did not understand the changes that Muster sent with the login {login}.',
    'Ask OneTouch’s support for the path that updates a carer, and enter it in the login’s advanced settings.',
  ),
  refused: act(
    'run',
    'OneTouch refused the changes that Muster sent with the login {login}.',
    'Ask OneTouch’s support to let the login change carers, then carry on with the run.',
  ),
  notAsSent: act('run', 'OneTouch did something other than what the job asked.', READ_RUN),
  blanksFields: act('run', 'OneTouch empties the fields that an update leaves out.', READ_RUN),
  unprovedRoute: act('run', 'Muster could not check that updates reach the right carer.', READ_RUN),

  inputAway: wait(
    'job',
    'This computer cannot reach {input}.',
    'Reconnect the drive, or edit the job and choose where the spreadsheet is now.',
  ),
  inputBusy: wait(
    'rows',
    'The spreadsheet at {input} is still being saved.',
    'Close the program that has the spreadsheet open, or export the spreadsheet again.',
  ),
  inputGone: act(
    'job',
    'There is nothing for the job to read at {input}.',
    'Put the spreadsheet back, or edit the job and choose where it is now.',
  ),
  inputDoubt: act(
    'rows',
    'The spreadsheet at {input} may be an old one.',
    'Tell the job which file to send.',
  ),
  noRows: act(
    'rows',
    'The spreadsheet at {input} has headings but no carers.',
    'Export the spreadsheet again. If it is meant to be empty, tell the job to go ahead.',
  ),
  file: act(
    'job',
    'The spreadsheet at {input} is damaged, or Muster is not allowed to open it.',
    'Export the spreadsheet again, and check that you can open it.',
  ),
  needsPassword: act(
    'job',
    'The workbook at {input} has a password that the job does not know.',
    'Edit the job and enter the password.',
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
    'The job waited too long for another run that was using the same account or source.',
    'Finish or stop the other run in Runs.',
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
    'Open the job’s run in Muster, fix the failed rows, and carry on.',
  ),
  storage: act(
    'nowhere',
    'Muster could not save to its data folder.',
    'Free some disk space on the computer that runs Muster.',
  ),
  locked: act(
    'nowhere',
    'Muster does not have the key to its data folder.',
    'Open Muster, and enter the recovery key.',
  ),
  internal: act(
    'nowhere',
    'Something went wrong inside Muster.',
    'Run the job again. If the same thing happens, report it, with the job’s message from Muster’s Home screen.',
  ),

  rows: act(
    'run',
    'Some of the job’s rows have failed or are held.',
    'Fix or decide those rows from the to-do list on Muster’s Home screen.',
  ),
  notAccepted: act(
    'run',
    'OneTouch did not accept some of the job’s changes.',
    'Key the changes into OneTouch by hand. Muster’s to-do list names each one.',
  ),
  undelivered: act(
    'connections',
    'One of the job’s result files has not reached its destination.',
    'Test the file’s destination in Connections.',
  ),
  untold: act(
    'connections',
    'The job’s message or status file could not be sent.',
    'Test the job’s channels and destinations in Connections.',
  ),
  leavers: act(
    'nowhere',
    'Some of the job’s carers have left, and are still active in OneTouch.',
    'Archive those carers from the to-do list on Muster’s Home screen.',
  ),
} satisfies Record<ProblemCode | StopCode, Cause> & Record<string, Cause>;

export type CauseCode = keyof typeof CAUSES;
