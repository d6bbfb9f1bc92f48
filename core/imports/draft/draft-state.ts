import { hash } from 'node:crypto';
import { PRACTICE_CONNECTION_ID } from '../../contract/connections.ts';
import { FIELDS } from '../../contract/fields.ts';
import type { Import } from '../../contract/imports.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { columnKeys } from '../../input/mapping/layouts.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { Merged } from '../../input/tables/merge-rows.ts';
import type { Input } from '../../register/people/last-given.ts';
import type { DraftAccount } from './draft-account.ts';
import type { Choices } from './draft-store.ts';
import type { Marks } from './marks.ts';
import type { Retry } from './rejected-rows.ts';
import type { SheetRows } from './sheet-rows.ts';

/** The rows that a sheet, or a run, gives a draft under its present choices. */
export interface InputRows {
  /** Has every row that is about a carer, whether or not it is to be imported. */
  table: Table;
  /** The rows that the choices let through, then the empty rows that were added to be typed into. */
  included: SheetRow[];
  /** The chosen mapping, with what the input itself says about which columns hold IDs. */
  mapping: Mapping;
  dateOrders: Import['dateOrders'];
  dateQuestion?: string | null;
  merged?: Omit<Merged, 'rows'>;
  isGarbled?: boolean;
  isMisread?: boolean;
  /** Any row after this one was added to be typed into. */
  lastRow?: number;
  // What is known of rows from outside their own cells, by row number.
  rejections?: Map<number, RowIssue[]>;
  warnings?: Map<number, RowIssue[]>;
  /** Doubts about how a whole row was read, which stand until it is accepted. */
  doubts?: Map<number, RowIssue[]>;
}

/** A draft at one moment. Its view, its checks and its plan are all worked out from this. */
export interface DraftState {
  /** Null when the draft holds a run's rejected rows. */
  sheet: SheetRows | null;
  input: InputRows;
  choices: Choices;
  marks: Marks;
  account: DraftAccount;
  retry: Retry | null;
}

export function checkContextOf({ input, choices: { operation }, account }: DraftState): CheckContext {
  const { mapping, dateOrders, isMisread, table } = input;
  return {
    mapping,
    dateOrders,
    isMisread,
    columnCount: table.headings.length,
    date1904: table.date1904,
    today: new Date(`${account.today}T12:00`),
    lists: account.lists,
    matches: account.matches,
    forms: account.forms,
    // An update can send the carer's own location back.
    needsLocation: account.key === 'master' && operation === 'create',
    isUpdate: operation === 'update',
  };
}

/** The job that an import is sent under, by whichever login. A trial on the practice account is under none. */
export function jobIdOf({ job, newJob, newJobId, connectionId, headingRow }: Choices): string | undefined {
  if (headingRow === 0) return undefined;
  if (!job) return newJob?.isWanted ? newJobId : undefined;
  const own = job.target.connectionId ?? connectionId;
  return own === connectionId || connectionId !== PRACTICE_CONNECTION_ID ? job.id : undefined;
}

/** Whether every column that is read has the heading that Muster's own download gives it. */
export function hasOwnHeadings(headings: string[], mapping: Mapping): boolean {
  return mapping.every(
    ({ field, origin }) => origin.kind !== 'column' || headings[origin.column] === FIELDS[field].label,
  );
}

/** Where a draft's rows come from. Rows that are being sent again come from where they did at first. */
export function inputOf({ sheet, input, choices, account, retry }: DraftState): Input {
  if (retry?.resent.size) return retry.firstRun.setup.input ?? {};
  const [jobId, isDownload] = [jobIdOf(choices), hasOwnHeadings(input.table.headings, choices.mapping)];
  // Another job's later file does not make this job's latest an old one.
  const sent = account.sentFiles
    .map((one) => one.split(' '))
    .filter(([, job = jobId]) => !jobId || job === jobId);
  const wasSentBefore = sent.slice(0, -1).some(([fingerprint]) => fingerprint === sheet?.fingerprint);
  return { jobId, isDownload: isDownload && !choices.job, wasSentBefore };
}

/** Tells one input from another by its headings. A retry has its first run's. */
export function layoutOf({ input, retry }: DraftState): string {
  if (retry?.resent.size) return retry.firstRun.setup.layout;
  return hash('sha256', JSON.stringify(columnKeys(input.table.headings).sort()), 'base64url').slice(0, 12);
}

export function isCutShort({ table }: InputRows): boolean {
  return table.rows.some((row) => row.isCutShort);
}
