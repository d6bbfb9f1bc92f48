import { type AccountLists, archivedStatuses, FIELD_NAMES, fieldEntries } from '../contract/fields.ts';
import type { UndoPreview, UndoRow } from '../contract/history.ts';
import { refuse } from '../contract/result.ts';
import type { Run } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import { readLists, refuseHalted } from '../onetouch/account-lists.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { identityKey } from '../plan/decisions.ts';
import { type Overwrite, reverse } from '../plan/undo.ts';
import { asPresent } from '../register/people/carer.ts';
import { asShown, asValue, changesTo } from '../register/people/shown-carer.ts';
import { whereabouts } from '../register/people/sightings.ts';
import { type StoredRun, scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { type NewRow, type RowKind, textOf, writtenValues } from '../store/stored-row.ts';
import { newId } from '../system/ids.ts';
import type { WriterServices } from './active-run.ts';
import { type Effect, effectsOf, notesOnDoubts } from './effects.ts';
import { failedFor } from './row-result.ts';
import { connectionFor } from './run-login.ts';
import { describeLeft } from './survey.ts';
import type { Writer } from './writer.ts';

/** Past this many carers the preview goes by the carer list and the register, to stay quick. */
const MAX_PREVIEW_LOOKUPS = 40;
const MAX_PREVIEW_ROWS = 1000;

const LINKS_STAY =
  'Some rows were linked to a carer who has another staff ID, and an undo keeps those links. If a link was the mistake, remove it on the carer’s page in Carers.';

const RECORD_LOST = {
  field: null,
  cause: 'no longer in OneTouch',
  message: 'The record that the run changed is no longer in OneTouch, so there is nothing to put back.',
};

export type UndoServices = WriterServices & { writer: Writer; closing: AbortSignal };

export async function previewUndo(
  services: UndoServices,
  id: string,
  through?: string,
): Promise<UndoPreview> {
  const { store, connections } = services;
  const { run, lists } = toUndo(services, id);
  const connectionId = connectionFor(run, services, through);
  const { statuses, unseen } = await readAccount(services, run, connectionId);
  const { effects, lost } = sortedEffects(run, store);
  const { key } = connections.get(connectionId);
  const placeless: string[] = [];
  const rows = effects.flatMap(({ row, carerKey, overwrite }): UndoRow | [] => {
    if (!overwrite) return [];
    const carer = store.register.find(carerKey);
    const { restore, left } = reverse(overwrite, carer ?? null, lists);
    const written = fieldEntries(overwrite.wrote).map(([field, value]) => [field, asShown(value)]);
    const restores = changesTo(Object.fromEntries(written), restore, lists);
    const { firstRunNumber, externalId, name } = row;
    const place = carer && asPresent(carer).believed;
    if (restores.length > 0 && key !== 'restricted' && !asValue(place?.location) && !asValue(place?.branch)) {
      placeless.push(externalId);
      if (key === 'master') return [];
    }
    return restores.length + left.length > 0 ? { row: firstRunNumber, externalId, name, restores, left } : [];
  });
  const added = effects.flatMap(({ row, overwrite }) => (overwrite ? [] : `${row.name} (${row.externalId})`));
  const counts = {
    carers: rows.filter(({ restores }) => restores.length > 0).length,
    restores: rows.flatMap(({ restores }) => restores).length,
    left: rows.flatMap(({ left }) => left).length,
    created: added.length,
  };
  return {
    rows: rows.slice(0, MAX_PREVIEW_ROWS),
    added: added.slice(0, MAX_PREVIEW_ROWS),
    counts,
    archivedStatuses: archivedStatuses(statuses),
    notes: [
      ...notesOnDoubts(run, store),
      ...describeUnreachable(lost.length, effects.filter(({ carerKey }) => unseen.has(carerKey)).length),
      ...describePlaceless(placeless, key === 'master'),
    ],
  };
}

/** Puts back what a run and its retries replaced, as a run of its own. */
export async function startUndo(
  services: UndoServices,
  id: string,
  archiveStatusId: number | undefined,
  through?: string,
): Promise<Run> {
  const { store, connections } = services;
  const { run, parts, lists } = toUndo(services, id);
  const connectionId = connectionFor(run, services, through);
  if (archiveStatusId !== undefined) {
    const read = (oneTouch: OneTouch) => readLists(oneTouch, ['status'], services.closing);
    lists.status = (await connections.use(connectionId, read, run.setup.requestsPerSecond)).lists.status;
    store.accounts.saveLists(run.accountId, { status: lists.status });
    if (!archivedStatuses(lists).some((status) => status.id === archiveStatusId)) {
      refuse('invalid', 'That is not one of the account’s statuses for archived carers.');
    }
  }

  const { effects, lost } = sortedEffects(run, store);
  const rowsFor = (effect: Effect): NewRow | [] => {
    if (effect.overwrite) return undoRow(effect, effect.overwrite, lists);
    return archiveStatusId === undefined ? [] : rowFor(effect, 'archive', { status: archiveStatusId });
  };
  const rows = [
    ...effects.flatMap(rowsFor),
    ...lost.flatMap(rowsFor).map((row) => ({ ...row, ...failedFor(RECORD_LOST) })),
  ];
  const { requestsPerSecond, trustUpdateRoute, wholeRecords } = run.setup;
  const setup = {
    requestsPerSecond,
    trustUpdateRoute,
    wholeRecords,
    fields: FIELD_NAMES.filter((field) => rows.some((row) => textOf(row, field) !== '')),
    lists,
    // Every carer that can be put right should be, whatever happens to the others.
    maxErrors: -1,
    setAsideProblems: true,
    resultPaths: {},
    dateOrder: 'dmy' as const,
    sendAs: {},
    layout: run.setup.layout,
    resendAll: false,
    sendHeld: false,
  };
  const { fileName, accountId } = run;
  const writes = store.rows.writes(scopeOf(run));
  const notes = writes.some(({ match }) => match?.kind === 'carer' && match.by === 'link')
    ? [LINKS_STAY]
    : [];
  const request = { id: newId(), fileName, connectionId, accountId, undoes: id, setup, notes };
  return services.writer.start({ ...request, operation: 'undo' }, [rows], {
    // What is left of a mistake must not be sent, and this undo does all that an earlier one left undone.
    alongside: () => {
      toUndo(services, id);
      const earlier = store.runs
        .undosOf(run.firstRunId)
        .filter((undo) => undo.undoes === id && undo.id !== request.id);
      for (const ended of [...parts, ...earlier]) store.runs.endForGood(ended.id, 'undo');
      // The mistake may have been to say that a row was this carer's, so next week's row is asked about again.
      for (const { externalId, oneTouchId, values } of writes)
        store.decisions.save(accountId, externalId, [{ key: identityKey(oneTouchId ?? '', values) }], null);
    },
  });
}

function toUndo({ writer, store }: UndoServices, id: string) {
  const run = writer.stored(id);
  if (writer.get(run.firstRunId).status === 'running') refuse('busy', 'Stop the run before undoing it.');
  return { run, parts: store.runs.partsOf(scopeOf(run)), lists: store.runs.setupOf(scopeOf(run)).lists };
}

/** A run's effects, apart from those on records that OneTouch has since `lost` or given to somebody else. */
function sortedEffects(run: StoredRun, store: Store): { effects: Effect[]; lost: Effect[] } {
  const sorted = { effects: [] as Effect[], lost: [] as Effect[] };
  for (const effect of effectsOf(run, store)) {
    const now = store.register.find(effect.carerKey)?.oneTouchId;
    // OneTouch may have said only later under what ID it added a carer, or never.
    const then = effect.row.oneTouchId ?? now;
    if (then) sorted[then === now ? 'effects' : 'lost'].push(effect);
  }
  return sorted;
}

/** Brings the register up to date for the carers whom the run changed or cannot name, and returns the account's statuses. */
async function readAccount(services: UndoServices, run: StoredRun, connectionId: string) {
  const { store, connections, register, reader, closing } = services;
  const keys = effectsOf(run, store).flatMap(({ row, overwrite }) =>
    overwrite || !row.oneTouchId
      ? { externalId: String(writtenValues(row).external_id), id: row.oneTouchId ?? undefined }
      : [],
  );
  const read = async (oneTouch: OneTouch) => {
    const { lists } = await readLists(oneTouch, ['status'], closing);
    const reading = await reader.readList(oneTouch, closing);
    if (reading.kind === 'halted') refuseHalted(reading);
    if (register.accountOf(oneTouch.loginKey) !== store.runs.accountOf(run.id))
      refuse(
        'account',
        'This login does not show the carers that the run was sent to. Add the run’s original login again in Connections.',
      );
    const halted = await reader.lookUpEach(oneTouch, keys.length <= MAX_PREVIEW_LOOKUPS ? keys : [], closing);
    if (halted) refuseHalted(halted);
    const carers = store.register.of(store.runs.accountOf(run.id));
    const unseen = carers.filter((carer) => whereabouts(carer, reading.view) === 'outOfReach');
    return { statuses: lists, unseen: new Set(unseen.map(({ key }) => key)) };
  };
  return connections.use(connectionId, read, run.setup.requestsPerSecond);
}

function describeUnreachable(lost: number, unseen: number): string[] {
  const gone = counted(lost, 'carer of this run is', 'carers of this run are');
  return [
    lost > 0 && `${gone} no longer in OneTouch under the same record, and will be left alone.`,
    unseen > 0 &&
      `This login cannot see ${counted(unseen, 'carer')} of this run, so the undo may fail for them.`,
  ].filter((note) => note !== false);
}

function describePlaceless(staffIds: string[], isSure: boolean): string[] {
  if (staffIds.length === 0) return [];
  const who = `${counted(staffIds.length, 'carer')}, such as staff ID ${staffIds[0]},`;
  const needs = isSure
    ? 'cannot be put back. OneTouch needs'
    : 'may not be put back. With a master key OneTouch needs';
  return [`${who} ${needs} a location with every change, and it does not show where these carers work.`];
}

function rowFor({ row, carerKey }: Effect, kind: RowKind, values: NewRow['values']): NewRow {
  return {
    number: row.firstRunNumber,
    kind,
    match: { kind: 'carer', key: carerKey, by: 'external_id' },
    values: { external_id: String(writtenValues(row).external_id), ...values },
    texts: { firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') },
    facts: { isBeyondSheet: row.facts.isBeyondSheet },
    outcome: 'notSent',
  };
}

function undoRow(effect: Effect, overwrite: Overwrite, lists: AccountLists): NewRow | [] {
  const { restore, left } = reverse(overwrite, null, lists);
  const undo = { ...rowFor(effect, 'undo', restore), leftAlone: left.length };
  if (Object.keys(restore).length === 0)
    return left.length > 0 ? { ...undo, outcome: 'unchanged', message: describeLeft(left) } : [];
  const names = Object.entries(undo.texts).filter(([field]) => !(field in restore));
  return { ...undo, texts: Object.fromEntries(names), facts: { ...undo.facts, undoes: overwrite } };
}
