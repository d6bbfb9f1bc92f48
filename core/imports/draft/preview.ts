import type { CheckContext } from '../../carers/checks/check-context.ts';
import { originText } from '../../carers/mapping/origin-text.ts';
import { findLeavers } from '../../carers/plan/leavers.ts';
import type { Memory } from '../../carers/plan/memory.ts';
import { type Plan, type PlanContext, type PlannedRow, Planner } from '../../carers/plan/planner.ts';
import { Roster } from '../../carers/plan/roster.ts';
import type { ShownCarer } from '../../carers/shown-carer.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import type { Leaver } from '../../contract/plan.ts';
import type { SheetRow } from '../../sheets/table.ts';
import { pastLeavingDate } from './leaving-dates.ts';
import type { Line } from './line.ts';

/** What has been read of the account's carers, and what Muster remembers of them. */
export interface Knowledge {
  /** Null when their list cannot be read. */
  carers: ShownCarer[] | null;
  memory: Memory;
  run: PlanContext['run'];
}

/** Says what sending an import would do, once the account's carers are known. */
export class Preview {
  readonly #choices: ImportChoices;
  readonly #context: CheckContext;
  readonly #leftOn: ReturnType<typeof pastLeavingDate>;
  readonly #roster: Roster | null;
  readonly #planner: Planner | null;
  readonly #plans = new WeakMap<Line['checked'], Plan>();

  constructor(
    choices: ImportChoices,
    context: CheckContext,
    key: PlanContext['key'],
    knowledge: Knowledge | null,
  ) {
    const { operation, resendAll, sendHeld, leavingColumn } = choices;
    this.#choices = choices;
    this.#context = context;
    this.#leftOn = pastLeavingDate(leavingColumn, context);
    this.#roster = knowledge?.carers ? new Roster(knowledge.carers) : null;
    const settings = {
      operation,
      resendAll,
      sendHeld,
      key,
      lists: context.lists,
      run: knowledge?.run ?? null,
    };
    this.#planner = knowledge && new Planner({ ...settings, roster: this.#roster, memory: knowledge.memory });
  }

  get isKnown(): boolean {
    return this.#planner !== null;
  }

  /** A value that the person typed is meant for that carer, whatever its field's rule. */
  factsOf({ row, edited }: Line): Omit<PlannedRow, 'values'> | undefined {
    const { operation, mapping } = this.#choices;
    const newOnly = mapping
      .filter(
        ({ field, origin, forExisting }) =>
          !(forExisting ?? origin.kind !== 'fixed') && !edited.includes(field),
      )
      .map(({ field }) => field);
    const facts = {
      newOnly: operation === 'upsert' && newOnly.length > 0 ? newOnly : undefined,
      leftOn: this.#leftOn(row),
    };
    return facts.newOnly || facts.leftOn ? facts : undefined;
  }

  /** For a row with no errors of its own. An edit gives a row a new `checked`, and so a new plan. */
  planOf(line: Line): Plan | null {
    if (!this.#planner) return null;
    const plan =
      this.#plans.get(line.checked) ??
      this.#planner.plan({ values: line.checked.values, ...this.factsOf(line) });
    this.#plans.set(line.checked, plan);
    return plan;
  }

  /** `sheetRows` includes hidden rows that are being skipped, whose carers are not missing from the sheet. */
  leavers(lines: Line[], sheetRows: SheetRow[]): Leaver[] {
    const { operation, mapping, isCompleteList } = this.#choices;
    const idOrigin = mapping.find(({ field }) => field === 'external_id')?.origin;
    if (operation === 'create' || !this.#roster || !idOrigin) return [];

    const idOf = ({ texts }: Line) => texts.external_id ?? '';
    const included = lines.filter(({ leftOut }) => !leftOut);
    const lookalikes = lines.flatMap(({ checked }) => this.#planner?.lookalikeOf(checked.values)?.id ?? []);
    // A carer who has come back has an old row with a leaving date, and a new one without.
    const staying = new Set(lines.filter(({ row }) => !this.#leftOn(row)).map(idOf));
    return findLeavers(
      this.#roster,
      {
        externalIds: new Set(
          [...lines.map(idOf), ...sheetRows.map(({ cells }) => originText(idOrigin, cells))].filter(Boolean),
        ),
        left: new Set(lines.map(idOf).filter((externalId) => !staying.has(externalId))),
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
    const chosen = new Set(this.#choices.archive?.externalIds);
    return chosen.size === 0
      ? []
      : this.leavers(lines, sheetRows).filter(({ externalId }) => externalId && chosen.has(externalId));
  }
}
