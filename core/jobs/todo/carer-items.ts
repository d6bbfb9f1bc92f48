import { type AccountLists, FIELD_NAMES, FIELDS, type Field } from '../../contract/fields.ts';
import { asksWho, isWaiting, keepsField } from '../../contract/plan.ts';
import type { TodoItem, TodoKind } from '../../contract/todo.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { quote } from '../../plan/guards/guard.ts';
import { describeBlanks } from '../../plan/notes.ts';
import { isSkipped } from '../../plan/planner.ts';
import type { Carer, PresentCarer } from '../../register/people/carer.ts';
import {
  asPresent,
  believedIn,
  fullName,
  identityOf,
  idsOf,
  isArchivedCarer,
  isStillToClear,
  knownValue,
} from '../../register/people/carer.ts';
import { lastByJob } from '../../register/people/last-given.ts';
import { describeLeftOn, dueLeaving } from '../../register/people/leavings.ts';
import { asShown, hasValue } from '../../register/people/shown-carer.ts';
import { whereabouts } from '../../register/people/sightings.ts';
import { describeNotAccepted } from '../../runs/confirmer.ts';
import { droppedFromList } from '../../runs/later-work.ts';
import type { Store } from '../../store/store.ts';
import { todoItem } from './item.ts';

/** What is known of an account, and the login through which to act on it. */
interface TodoAccount {
  id: number;
  connectionId: string;
  lists: AccountLists;
  jobNames: Record<string, string>;
  today: string;
}

function about(carer: Carer, { connectionId }: TodoAccount) {
  const identity = identityOf(carer);
  return { name: fullName(identity), carer: carer.key, externalId: identity.external_id ?? '', connectionId };
}

/** One item for each person whose latest row was held or failed, however many runs met the problem. */
export function rowItems(account: TodoAccount, store: Store): TodoItem[] {
  const decisions = store.decisions.of(account.id);
  const linked = new Set(store.links.of(account.id).map(({ staffId }) => staffId));
  const keptBack = store.rows.keptBack(account.id);
  const dropped = new Set(droppedFromList(keptBack, store));
  return keptBack.flatMap((row) => {
    if (dropped.has(row) && !row.holds.some(({ kind }) => kind === 'dropped')) return [];
    const { externalId, carerKey: carer, firstRunId: runId } = row;
    const who = {
      name: row.name || `Row ${row.firstRunNumber}`,
      carer,
      externalId,
      runId,
      connectionId: account.connectionId,
    };
    // Row numbers change from week to week, and the problem does not.
    const item = (kind: TodoKind, message: string) =>
      todoItem(kind, [carer, message.replace(/[Rr]ows? \d+/g, '')], { ...who, message });
    if (row.state === 'toFix') {
      // A row that was sent has issues which say who refused it, such as "OneTouch said: Branch not found".
      const said = row.exchange ? row.issues?.map(({ message }) => message).join(' ') : undefined;
      return item('toFix', said || (row.message ?? ''));
    }
    const holds = row.holds.map((hold) => ({
      ...hold,
      decision: decisions.get(externalId)?.get(hold.key) ?? null,
    }));
    const toKeyIn = holds.find(({ isToKeyIn }) => isToKeyIn);
    if (isSkipped(holds)) return [];
    if (toKeyIn && !idsOf(store.register.get(toKeyIn.carer?.key ?? carer)).externalId)
      return item('toKeyIn', toKeyIn.message);
    const isInOneTouch = (field: Field) =>
      hasValue(
        believedIn(asPresent(store.register.get(carer)), field),
        field,
        row.values[field] ?? '',
        account.lists,
      );
    const waiting = holds.filter(isWaiting);
    if (waiting.length > 0 && waiting.every((hold) => keepsField(hold) && hold.fields.every(isInOneTouch)))
      return item(
        'held',
        'OneTouch now has the value that this row was held for. Send the row again, for any other changes.',
      );
    const isAnswered =
      holds.length > 0 &&
      holds.every((hold) => !isWaiting(hold) || (asksWho(hold) && linked.has(externalId)));
    return item(
      'held',
      isAnswered
        ? 'You have answered for this carer, but their row has not been sent yet.'
        : (row.message ?? ''),
    );
  });
}

export function leaverItems(account: TodoAccount, store: Store): TodoItem[] {
  return store.register.leaving(account.id).flatMap((carer) => {
    const leaving = dueLeaving(carer, account.today, account.lists);
    const job = leaving && account.jobNames[leaving.jobId];
    if (!leaving || !(leaving.on || job || leaving.isUnreadable)) return [];
    const why = leaving.isUnreadable
      ? `Their leaving date in ${job ?? 'the last import'} cannot be read`
      : `They are no longer among the rows that ${job} imports`;
    return todoItem(leaving.on ? 'leaver' : 'possibleLeaver', [carer.key, leaving.on], {
      ...about(carer, account),
      message: leaving.on ? describeLeftOn(leaving.on) : `${why}. If they have left, archive them.`,
      isDismissed: leaving.settled === 'dismissed',
    });
  });
}

/** What runs have left alone, where OneTouch still differs when it was last read. */
export function valueItems(account: TodoAccount, store: Store): TodoItem[] {
  const decisions = store.decisions.of(account.id);
  return store.register.noted(account.id).flatMap((record) => {
    const carer = asPresent(record);
    if (whereabouts(record) !== 'here' || isArchivedCarer(carer, account.lists)) return [];
    const fields = FIELD_NAMES.filter(
      (field) => FIELDS[field].group !== 'Required' && isStillToClear(record, field),
    );
    const wasAskedAbout = decisions.has(idsOf(record).externalId);
    const differences = FIELD_NAMES.flatMap((field) => keptDifference(carer, field, account, wasAskedAbout));
    const sentences: [TodoKind, string[]][] = [
      ['toKeyIn', notAccepted(carer, account, store)],
      ['toClear', fields.length > 0 ? [describeBlanks(fields)] : []],
      ['kept', differences.length > 0 ? [...differences, 'Correct whichever is wrong.'] : []],
    ];
    return sentences.flatMap(([kind, parts]) =>
      parts.length > 0
        ? todoItem(kind, [record.key, parts], { ...about(record, account), message: parts.join(' ') })
        : [],
    );
  });
}

/**
 * A value that no input agrees with was typed by hand. A value that another job gave needs no to-do item. For a
 * carer who `wasAskedAbout`, the input may have a newer value, which a person refused and so Muster did not keep.
 */
function keptDifference(
  carer: PresentCarer,
  field: Field,
  { jobNames, lists }: TodoAccount,
  wasAskedAbout: boolean,
): string[] {
  const { seen, sent, agreed } = carer.record.fields[field] ?? {};
  const [now, latest] = [knownValue(carer, field), agreed?.at(-1)];
  if (!(seen || sent?.length) || latest === undefined || field === 'external_id') return [];
  const byJob = [...lastByJob(carer.record, field)].filter(([id]) => id in jobNames);
  const given = byJob.length > 0 ? byJob : [['', latest] as const];
  const [jobId = '', value = latest] = given.at(-1) ?? [];
  const isTakenBack = carer.record.fields[field]?.blankIn?.length;
  if (isTakenBack || given.some(([, one]) => hasValue(now, field, one, lists) !== false)) return [];
  const [theirs, ours] = [now, asShown(value)].map((one) => quote(one, field, lists));
  const input = jobNames[jobId] ?? 'the last import';
  return [
    `Their ${inSentence(field)} is ${theirs} in OneTouch, but ${input} has ${wasAskedAbout ? 'a different one' : ours}.`,
  ];
}

/** The fields of the carer's latest write that OneTouch ignored, and still lacks. */
function notAccepted(carer: PresentCarer, { lists }: TodoAccount, store: Store): string[] {
  const row = store.rows.latestOf(carer.record.key);
  const omitted = (row?.readBack === 'notAccepted' && row.body?.omitted) || [];
  const fields = omitted.filter(
    (field) => hasValue(believedIn(carer, field), field, row?.values[field] ?? '', lists) === false,
  );
  return fields.length > 0 ? [describeNotAccepted(fields)] : [];
}
