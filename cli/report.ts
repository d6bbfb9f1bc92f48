import { NOT_STARTED } from '../core/contract/exit-status.ts';
import type { Problem, QuestionKind } from '../core/contract/result.ts';
import { problemOf } from '../core/system/problems.ts';

const SETTLED_BY: Record<QuestionKind, string> = {
  job: 'Open the file in the app.',
  newSheets: 'Open the job’s rows in the app.',
  dateOrder: 'Add --date-order dmy (day first) or --date-order mdy (month first).',
  swappedDates: 'Add --swapped-dates swap to swap each day and month, or --swapped-dates keep.',
  hiddenRows: 'Add --hidden-rows include or --hidden-rows skip.',
  struckRows: 'Add --struck-rows include or --struck-rows skip.',
  edits: 'Open the import in the app.',
  idOrName: 'Add --send-as field=id or --send-as field=name, or --match field:VALUE=ID.',
};

export const TO_ACCEPT_LIST =
  'To accept the shorter list: muster carers --list-only --allow fewer-carers --out FILE.';

/** A problem, with the option or variable that puts it right on the command line. */
export function explain({ code, message, question }: Problem): string {
  if (question) return `${message} ${SETTLED_BY[question]}`;
  if (code === 'mapping') return `${message} Use --map 'COLUMN=field' or --set field=VALUE.`;
  if (code === 'fewerCarers') return `${message} ${TO_ACCEPT_LIST}`;
  if (code === 'needsPassword') return `${message} Put the password in MUSTER_FILE_PASSWORD.`;
  if (code === 'locked')
    return `${message} The command takes a recovery key in MUSTER_DATA_KEY: “muster key” prints it where the keychain can be reached.`;
  if (code === 'needsSecret')
    return `${message} The command takes secrets from the environment: see muster --help.`;
  return message;
}

/** Cells and replies are other people's text, and must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, ' ');
}

/** Progress and messages. */
export function say(message: string): void {
  console.error(printable(message));
}

/** `isJson` is set from `--json`, before the command runs. */
export const output = { isJson: false };

/** The command's result: one JSON object, or lines for a person. */
export function print(result: object, lines: string[]): void {
  if (output.isJson) console.log(JSON.stringify(result));
  else if (lines.length > 0) console.log(printable(lines.join('\n')));
}

export function reportFailure(error: unknown): void {
  const message = explain(problemOf(error));
  say(message);
  print({ error: message }, []);
  process.exitCode = NOT_STARTED;
}

/** A time by this computer's clock, as `2027-01-31 09:00`. */
export function localTime(iso: string): string {
  return new Date(iso).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}

export function columns(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

const ALLOW_FEWER = 'To go ahead, add --allow fewer-records.';

/** For the causes that an option or a variable of the command puts right. */
export const TO_GO_AHEAD: Record<string, string | undefined> = {
  tooManyChanges: 'With the command, add --allow-more-changes.',
  sourceShrank: ALLOW_FEWER,
  noRows: ALLOW_FEWER,
  needsPassword: 'The command takes the password in MUSTER_FILE_PASSWORD.',
};
