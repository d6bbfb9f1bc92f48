import { DateTime } from 'luxon';
import { PRACTICE_ADDRESS } from '../../contract/connections.ts';
import { type AccountLists, FIELDS } from '../../contract/fields.ts';
import type { CarerChange, HistoryCarer } from '../../contract/history.ts';
import { HOLD_KINDS } from '../../contract/plan.ts';
import { masked } from '../../contract/reports.ts';
import type { LoggedAnswer } from '../../store/decision-store.ts';
import type { StoredCarer } from '../../store/register-store.ts';
import type { StoredRun } from '../../store/run-store.ts';
import type { Store, StoredErasure } from '../../store/store.ts';
import { isWritten, type StoredRow, writtenValues } from '../../store/stored-row.ts';
import { fullName, identityOf, isOnlyInRows } from '../people/carer.ts';
import { asShown, changesTo, isArchived } from '../people/shown-carer.ts';

const HEADINGS = [
  'When',
  'Staff ID',
  'Action',
  'Field',
  'From',
  'To',
  'File',
  'Row',
  'Computer user',
  'Run',
  'Name',
  'Job',
  'Account',
  'Answer',
] as const;
type Line = Partial<Record<(typeof HEADINGS)[number], string>>;

const ANSWERS = { send: 'send', skip: 'do not send', link: 'same person', none: 'answer taken back' };

function actionOf(row: StoredRow, { operation }: StoredRun, lists: AccountLists): CarerChange['action'] {
  if (!isWritten(row)) return row.intent === 'create' ? 'Perhaps added' : 'Perhaps changed';
  if (row.outcome === 'created') return 'Added';
  const { status } = writtenValues(row);
  const wasArchived = isArchived(row.replaced?.status, lists);
  const isNowArchived = status === undefined ? wasArchived : isArchived(asShown(status), lists);
  if (isNowArchived && !wasArchived) return 'Archived';
  return operation === 'undo' ? 'Undone' : wasArchived && !isNowArchived ? 'Brought back' : 'Changed';
}

/** The writes among these rows, including any that is in doubt, since it may have arrived. */
export function changesIn(store: Store, rows: StoredRow[]): CarerChange[] {
  const runs = new Map([...new Set(rows.map(({ runId }) => runId))].map((id) => [id, store.runs.find(id)]));
  const accountIds = new Set([...runs.values()].flatMap((run) => run?.accountId ?? []));
  const latest = new Map([...accountIds].map((id) => [id, store.accounts.lists(id)]));
  return rows.flatMap((row) => {
    const run = isWritten(row) || row.intent ? runs.get(row.runId) : undefined;
    if (!run) return [];
    // A run reads only the lists that it needs.
    const lists = { ...latest.get(run.accountId), ...run.setup.lists };
    return {
      at: row.settledAt ?? run.startedAt,
      runId: run.firstRunId,
      action: actionOf(row, run, lists),
      isNew: row.outcome === 'created' || row.intent === 'create',
      externalId: row.externalId,
      name: row.name,
      accountName: run.connectionName,
      fileName: run.fileName,
      row: row.facts.isBeyondSheet ? null : row.number,
      computerUser: run.computerUser,
      jobName: run.setup.jobName ?? null,
      changes: changesTo(row.replaced ?? {}, writtenValues(row), lists),
    };
  });
}

/** A line for each field of each write, and for each answer to a held row or erasure, in order of time and under their headings. */
export function changeRows(
  store: Store,
  writes: CarerChange[],
  answers: (LoggedAnswer | StoredErasure)[],
  showsSensitive: boolean,
): (string | null)[][] {
  const events = [
    ...answers.map((answer) => ({ at: answer.at, lines: [eventLine(store, answer)] })),
    ...writes.map((write) => ({ at: write.at, lines: linesOf(write, showsSensitive) })),
  ];
  if (answers.length > 0) events.sort((a, b) => a.at.localeCompare(b.at));
  const cellsOf = (line: Line) => HEADINGS.map((heading) => line[heading] || null);
  return [[...HEADINGS], ...events.flatMap(({ lines }) => lines.map(cellsOf))];
}

function timeOf(at: string): string {
  return DateTime.fromJSDate(new Date(at)).toFormat('yyyy-MM-dd HH:mm:ss ZZ');
}

function eventLine({ accounts, register }: Store, event: LoggedAnswer | StoredErasure): Line {
  const { at, computerUser, accountId } = event;
  const line = { When: timeOf(at), 'Computer user': computerUser, Account: accounts.get(accountId)?.name };
  if ('what' in event)
    return { ...line, Action: 'Erased', Field: `(all that Muster had of one ${event.what})` };
  const [carer] = register.withStaffId(accountId, event.staffId);
  return {
    ...line,
    'Staff ID': event.staffId,
    Action: 'Answered',
    Field: event.fields.map((field) => FIELDS[field].label).join(', '),
    Name: carer && fullName(identityOf(carer)),
    Answer: `${HOLD_KINDS[event.kind].label}: ${ANSWERS[event.decision ?? 'none']}`,
  };
}

function linesOf(write: CarerChange, showsSensitive: boolean): Line[] {
  const line = {
    When: timeOf(write.at),
    'Staff ID': write.externalId,
    Action: write.action,
    File: write.fileName,
    Row: String(write.row ?? ''),
    'Computer user': write.computerUser,
    Run: write.runId,
    Name: write.name,
    Job: write.jobName ?? '',
    Account: write.accountName,
  };
  if (write.changes.length === 0) return [{ ...line, Field: '(sent again unchanged)' }];
  const unknown = write.isNew ? '' : '(not shown by OneTouch)';
  return write.changes.map(({ field, from, to }) => ({
    ...line,
    Field: FIELDS[field].label,
    From: from === null ? unknown : masked(field, from, showsSensitive),
    To: masked(field, to, showsSensitive),
  }));
}

export function historyCarer(carer: StoredCarer, store: Store): HistoryCarer {
  const [identity, account] = [identityOf(carer), store.accounts.get(carer.accountId)];
  return {
    carer: carer.key,
    externalId: identity.external_id ?? '',
    name: fullName(identity),
    accountName: account?.name ?? '',
    isPractice: account?.address === PRACTICE_ADDRESS,
    isInOneTouch: !isOnlyInRows(carer),
    writes: store.rows.countWritesTo(carer.key),
  };
}
