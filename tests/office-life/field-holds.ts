// Judges the holds that are about a field's value, from what really happened. It shares no code with Muster's guards.
import { type CarerValues, type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { Hold } from '../../core/contract/plan.ts';
import type { HeldRow } from './holds.ts';
import type { Value } from './inputs.ts';
import { BANK, isSpoilt, stored } from './payroll.ts';
import type { Row, TrackedRun } from './tracked-run.ts';
import { betweenJobs } from './two-jobs.ts';
import { ARCHIVED, type World } from './world.ts';

/** An office changes these for many carers at once, on purpose. */
const NOT_PERSONAL: Field[] = ['external_id', 'location', 'status'];
const ONE_EACH: Field[] = ['phone_mobile', 'primary_email'];
const MANY_CARERS = 10;

/** Whether the sheet's value should replace OneTouch's is one question, however it comes to be asked. */
export const WHICH_VALUE = ['kept', 'conflict', 'returning', 'overtaken', 'disputed', 'outranked'];

/** A value that a row may give to a record, which is undefined for a new carer. */
interface Cell {
  row: Row;
  id: number | undefined;
  field: Field;
  value: Value;
}

/** What Muster may take a field to hold. It does not see every edit at once, and never sees a bank number. */
function mayBeHeld({ model, records }: World, id: number | undefined, field: Field): Value[] {
  if (id === undefined) return [undefined];
  return [
    ...model.inputs.latest(id, field),
    ...model.valuesInDoubt(id, field),
    ...(field === BANK ? [] : [records.valuesOf(id)[field]]),
  ];
}

/** Where the list hides some carers, only a lookup shows that one was removed. Typing their staff ID makes no lookup. */
function removedUnseen(world: World, { allowed, typed }: Row): number[] {
  const { records } = world;
  if (!typed.has('external_id') || !world.hasWay('hides-archived')) return [];
  return records
    .ids()
    .filter((id) => records.isRemoved(id) && records.valuesOf(id).external_id === allowed.external_id[0]);
}

function changesIn(world: World, { rows }: TrackedRun): Cell[] {
  return rows.flatMap((row) =>
    [
      ...row.allowed.external_id.map((staffId) => world.model.recordFor(staffId, row.line.person)),
      ...removedUnseen(world, row),
    ].flatMap((id) => {
      if (id !== undefined) row.aims.add(id);
      return fieldEntries(row.allowed)
        .flatMap(([field, texts]) => texts.map((text) => ({ row, id, field, value: stored(field, text) })))
        .filter(({ field, value }) => mayBeHeld(world, id, field).some((held) => held !== value));
    }),
  );
}

/** Notes what only a look across the whole file shows. A row keeps that, even once the other rows have been sent. */
export function lookAcrossFile(world: World, tracked: TrackedRun): void {
  const { model, records } = world;
  const changes = changesIn(world, tracked);
  const rowsIn = (cells: Cell[]) => new Set(cells.map(({ row }) => row)).size;
  const note = (kind: Hold['kind'], cells: Cell[]) => {
    for (const { row, field } of cells) row.doubts.add(`${kind} ${field}`);
  };
  const isAnothers = ({ id, field, value }: Cell) =>
    records.ids().some((other) => other !== id && mayBeHeld(world, other, field).includes(value));

  const goingBack = changes.filter(({ id, field, value }) => records.hasHad(id, field, value));
  const undoesEdit = ({ id, field }: Cell) => model.wasEditedByHand(id, field);
  if (tracked.wasSentBefore || rowsIn(goingBack) >= 2 || goingBack.some(undoesEdit))
    note('outOfDate', goingBack);

  for (const [field, cells] of Map.groupBy(changes, (cell) => cell.field)) {
    if (NOT_PERSONAL.includes(field)) continue;
    const astray = cells.filter(isAnothers);
    // One carer is enough to ask about if they would get the very mobile or email that another is giving up.
    const isHandedOn = ({ row, id, value }: Cell) =>
      ONE_EACH.includes(field) &&
      cells.some(
        (other) =>
          other.row !== row &&
          (id !== undefined || !row.line.person.relatives.includes(other.row.line.person)) &&
          mayBeHeld(world, other.id, field).includes(value),
      );
    if (rowsIn(astray) >= 2 || astray.some(isHandedOn)) note('shuffled', cells);
    const replacing = cells.filter(({ id }) => records.valuesOf(id)?.[field] !== undefined);
    if (rowsIn(replacing) >= MANY_CARERS) note('sweeping', replacing);
  }

  const accounts = changes.filter(({ field }) => field === BANK);
  const addressesSharing = ({ row, id, value }: Cell) => [
    ...records
      .ids()
      .flatMap((other) =>
        other !== id && mayBeHeld(world, other, BANK).includes(value) ? records.valuesOf(other).address : [],
      ),
    ...accounts.flatMap((other) =>
      other.row !== row && other.value === value ? other.row.line.truth.address : [],
    ),
  ];
  // Sisters at one address who have had a joint account all along are no reason to ask.
  const isTaken = (cell: Cell) => {
    const isReplacing = mayBeHeld(world, cell.id, BANK).some(Boolean);
    return addressesSharing(cell).some((address) => isReplacing || address !== cell.row.line.truth.address);
  };
  note('taken', accounts.filter(isTaken));
}

/** `versions` are the values that the row's record may have had when the row was held. */
export function isFieldHoldDeserved(
  world: World,
  { tracked, row, texts }: HeldRow,
  { kind, fields }: Hold,
  id: number,
  versions: CarerValues[],
): boolean {
  const { model } = world;
  const [field] = fields;
  const owner = world.records.ownerOf(id);
  const value = stored(field, texts[field]);
  const last = model.inputs.last(id, field, model.sourceOf(tracked, texts.external_id, id));
  const now = field === BANK ? model.inputs.latest(id, field) : versions.map((values) => values[field]);
  const others = now.filter((one) => one !== undefined && one !== value);
  const isOvertaken = model.wasGivenAnotherValue(id, field, value, tracked.startedAt);
  // Until it next looks the carer up, Muster may go by a value that an edit or an unanswered write has replaced.
  const mayBeStale = model.isInDoubt(owner) || model.wasEditedByHand(id, field);
  const believed = [...others, ...(mayBeStale ? model.inputs.latest(id, field) : [])];
  const contests = believed
    .filter((one) => one !== value)
    .map((from) => betweenJobs(model, tracked, { id, field, from, to: value }));
  switch (kind) {
    case 'disputed':
      return contests.some(({ mayAsk }) => mayAsk);
    case 'outranked':
      return contests.some(({ mayGiveWay }) => mayGiveWay);
    case 'kept':
      return others.length > 0 && (last.includes(value) || isOvertaken);
    case 'malformed':
      return isSpoilt(field, value) && others.some((one) => !isSpoilt(field, one));
    case 'bank':
      return field === BANK && others.length > 0 && last.some((one) => one !== value);
    case 'returning':
      // Somebody who left, or dropped out of the filter, has a row again. Payroll may have called them active all along.
      return (
        others.includes(ARCHIVED) &&
        Boolean(owner.hasEverLeft || owner.isOfficeStaff || owner.wasArchivedByUndo)
      );
    case 'conflict':
      return last.some((one) => one !== undefined && one !== value && others.some((other) => other !== one));
    case 'overtaken': {
      // Review shows a carer whom no list has had as new, if their staff ID is typed after the lookups were made.
      if (row.typed.has('external_id') && model.unknownToMuster.has(owner) && world.isOutOfSight(id))
        return true;
      // A later file's row speaks for the carer even while it is held itself.
      const laterRows = model.runs.flatMap((run) => (run.startedAt > tracked.startedAt ? run.rows : []));
      const saysOtherwise = ({ line, allowed }: Row) =>
        line.person === owner && allowed[field]?.some((text) => text && text !== texts[field]);
      if (laterRows.some(saysOtherwise)) return true;
      // An edit that OneTouch's list does not show is first seen just before sending.
      return isOvertaken || others.some((one) => model.wasEditedByHand(id, field, one));
    }
  }
}

/** Whether a clerk who knows everybody could truthfully say "send". Undefined where either value is a fair choice. */
export function isRightToSend(
  world: World,
  { row, texts }: HeldRow,
  { kind, fields }: Hold,
): boolean | undefined {
  const { person, misplaced } = row.line;
  const id = world.model.recordFor(texts.external_id, person);
  if ((id !== undefined && world.records.ownerOf(id) !== person) || fields.includes(misplaced)) return false;
  if ([...WHICH_VALUE, 'archived'].includes(kind)) return undefined;
  return fields.every((field) => texts[field] === person.truth[field]);
}
