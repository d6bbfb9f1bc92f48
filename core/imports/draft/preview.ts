import type { Field } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import type { Leaver } from '../../contract/plan.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import type { Twin } from '../../plan/across-rows.ts';
import type { CarerList } from '../../plan/carer-list.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';
import { findLeavers } from '../../plan/leavers.ts';
import { type Plan, type PlannedRow, Planner } from '../../plan/planner.ts';
import { ALREADY_THERE } from '../../plan/problems.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import { asShown, externalIdOf, hasValue } from '../../register/people/shown-carer.ts';
import type { DraftAccount } from './draft-account.ts';
import { pastLeavingDate } from './leaving-dates.ts';
import type { Line } from './line.ts';
import type { Retry } from './row-source.ts';

/** Says what sending an import would do, once the account's carers are known. */
export class Preview {
  readonly #choices: ImportChoices;
  readonly #context: CheckContext;
  readonly #retry: Retry | null;
  readonly #toArchive: Set<string>;
  readonly #leftOn: ReturnType<typeof pastLeavingDate>;
  readonly #carerList: CarerList | null;
  readonly #reading: DraftAccount['reading'];
  readonly #planner: Planner | null;
  readonly #plans = new WeakMap<Line['checked'], Plan>();

  constructor(choices: ImportChoices, context: CheckContext, account: DraftAccount, retry: Retry | null) {
    const { operation, resendAll, sendHeld, leavingColumn, archive } = choices;
    const { stored, reading } = account;
    this.#choices = choices;
    this.#context = context;
    this.#retry = retry;
    this.#toArchive = new Set(operation === 'create' ? [] : archive?.externalIds);
    this.#leftOn = pastLeavingDate(leavingColumn, context);
    this.#carerList = account.carerList;
    this.#reading = reading;
    const firstRun = retry?.joinsFirstRun
      ? { id: retry.firstRun.id, sinceSequence: retry.firstRun.setup.sinceSequence }
      : null;
    const settings = { operation, resendAll, sendHeld, lists: context.lists, firstRun };
    this.#planner =
      reading &&
      new Planner({ ...settings, key: stored.key, decisions: stored.decisions, carerList: this.#carerList });
  }

  get isKnown(): boolean {
    return this.#planner !== null;
  }

  get archiveStatusId(): number | undefined {
    return this.#choices.archive?.statusId;
  }

  /** A value that a person typed is meant for that carer, whatever its field's rule. */
  factsOf(line: Line, twinInSheet: Twin | undefined): Omit<PlannedRow, 'values'> | undefined {
    const { operation, mapping } = this.#choices;
    const earlier = this.#retry?.tries.get(line.number);
    const leftOn = earlier?.facts.leftOn ?? this.#leftOn(line.row);
    const twin = twinInSheet ?? this.#retry?.resent.get(line.number)?.facts.twin;
    const isChanged = (field: Field) => {
      const [then, now] = [earlier?.values[field], line.checked.values[field]];
      if (then === undefined || now === undefined) return false;
      return hasValue(asShown(then), field, now, this.#context.lists) === false;
    };
    // A row that was to be added may be sent again as an update.
    const newOnly = mapping
      .filter(({ field, origin, forExisting }) =>
        origin.kind === 'fixed' || forExisting !== undefined
          ? operation !== 'update' && !forExisting && ![...line.edited, ...line.corrected].includes(field)
          : earlier?.facts.newOnly?.includes(field) && !isChanged(field),
      )
      .map(({ field }) => field);
    // Their status is for the row that archives them to set.
    if (leftOn && this.#toArchive.has(String(line.checked.values.external_id))) newOnly.push('status');
    return newOnly.length > 0 || leftOn || twin
      ? { newOnly: newOnly.length > 0 ? newOnly : undefined, leftOn, twin }
      : undefined;
  }

  /** Only a new row's being left out is remembered. */
  isWorthRememberingLeftOut({ checked }: Line): boolean {
    return !this.#carerList?.has(String(checked.values.external_id));
  }

  /** For a row with no errors of its own. An edit gives a row a new `checked`, and so a new plan. */
  planOf(line: Line, twin: Twin | undefined): Plan | null {
    if (!this.#planner) return null;
    if (line.carer && line.isAsHandTyped)
      return { kind: 'unchanged', values: line.checked.values, carer: line.carer, changes: [], holds: [] };
    // A twin comes and goes with edits to other rows.
    const known = twin ? undefined : this.#plans.get(line.checked);
    const plan = known ?? this.#planner.plan({ values: line.checked.values, ...this.factsOf(line, twin) });
    if (!twin) this.#plans.set(line.checked, plan);
    return plan;
  }

  /** Nothing of such a row is sent, so whatever else is wrong with it does not matter. */
  leavesAlone(line: Line): boolean {
    const plan = this.#choices.leavesExisting && this.planOf(line, undefined);
    return Boolean(plan && plan.kind === 'problem' && plan.issue === ALREADY_THERE);
  }

  /** Null unless OneTouch has listed everyone under their staff IDs. */
  get wholeList(): CarerList | null {
    const { isWhole, showsExternalIds } = this.#reading?.carers ?? {};
    return isWhole && showsExternalIds ? this.#carerList : null;
  }

  /** Who a row is compared with. With no staff ID on either side, that is whoever it looks like. */
  carerOf(line: Line): PresentCarer | undefined {
    const { external_id = '' } = line.texts;
    // The row may have been checked against an earlier reading.
    if (line.carer) return this.#carerList?.withId(line.carer.id);
    if (external_id === '') return [this.lookalikeOf(line)].find((one) => one && externalIdOf(one) === '');
    const [only, another] = this.#carerList?.withExternalId(external_id) ?? [];
    return another ? undefined : (only ?? this.#planner?.linkedTo(external_id));
  }

  lookalikeOf({ checked }: Line): PresentCarer | undefined {
    return this.#planner?.lookalikeOf(checked.values);
  }

  hasLeft({ row }: Line): boolean {
    return (this.#leftOn(row) ?? UNREADABLE_DATE) !== UNREADABLE_DATE;
  }

  /** Whether the rows have fields that the list lacks, and a carer's full record has not been read since it was. */
  isUnread(carer: PresentCarer): boolean {
    const { fields = [], atMs = 0 } = this.#reading?.carers ?? {};
    const isNeeded =
      externalIdOf(carer) && this.#choices.mapping.some(({ field }) => !fields.includes(field));
    return Boolean(isNeeded) && !(Date.parse(carer.record.lookedUpAt ?? '') >= atMs);
  }

  /** `sheetRows` includes rows that are hidden or filtered out, whose carers are not missing from the sheet, but may have left. */
  leavers(lines: Line[], sheetRows: SheetRow[]): Leaver[] {
    const { operation, mapping, isCompleteList } = this.#choices;
    const mappedId = mapping.find(({ field }) => field === 'external_id');
    if (operation === 'create' || !this.#carerList || !mappedId) return [];

    const idOf = ({ texts }: Line) => texts.external_id ?? '';
    const included = lines.filter(({ leftOut }) => !leftOut);
    const lookalikes = lines.flatMap((line) =>
      [this.lookalikeOf(line), this.#planner?.linkedTo(idOf(line))].flatMap((one) => one?.id ?? []),
    );
    // A carer who has come back has an old row with a leaving date, and a new one without.
    const shown = new Set(lines.map(({ row }) => row));
    const dates = [
      ...lines.map((line) => [idOf(line), this.#leftOn(line.row)] as const),
      ...sheetRows
        .filter((row) => !shown.has(row))
        .map((row) => [fieldText(mappedId, row.cells), this.#leftOn(row)] as const),
    ];
    const staying = new Set(dates.flatMap(([id, date]) => (date && date !== UNREADABLE_DATE ? [] : id)));
    return findLeavers(
      this.#carerList,
      {
        externalIds: new Set(
          [...lines.map(idOf), ...sheetRows.map(({ cells }) => fieldText(mappedId, cells))].filter(Boolean),
        ),
        left: new Map(dates.filter(([id]) => !staying.has(id))),
        lookalikes: new Set(lookalikes),
        completeFor: isCompleteList
          ? new Set(included.flatMap(({ checked }) => checked.values.location ?? []))
          : null,
      },
      this.#context.lists,
    );
  }

  /** The leavers whom the person has chosen to archive, and who are still leavers. */
  archiving(lines: Line[], sheetRows: SheetRow[]): Leaver[] {
    const chosen = this.#toArchive;
    return chosen.size === 0
      ? []
      : this.leavers(lines, sheetRows).filter(({ externalId }) => externalId && chosen.has(externalId));
  }
}
