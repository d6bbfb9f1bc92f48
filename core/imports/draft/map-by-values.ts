// Maps a column such as "Department" when its values are the account's locations, areas, positions or statuses.
import type { AccountLists } from '../../contract/fields.ts';
import {
  branchColumnIn,
  type FieldByValues,
  findListColumns,
  spareColumns,
  unmappedListFields,
  withColumn,
} from '../../input/mapping/list-columns.ts';
import { mappingProblems } from '../../input/mapping/mapping-problems.ts';
import { checkContextOf, type DraftState } from './draft-state.ts';
import type { Choices } from './draft-store.ts';

/** The lists that some unmapped column may hold. A mapping that a person has completed before is left alone. */
export function listsToMapBy(state: DraftState): FieldByValues[] {
  const { mapping, job, byValues, connectionId, settledColumns, picked } = state.choices;
  if (!state.sheet || job || picked || byValues?.connectionId === connectionId) return [];
  const isUsable = mappingProblems(mapping, { ...checkContextOf(state), needsLocation: false }).length === 0;
  const hasSpare = isUsable && spareColumns(state.input.table, mapping, settledColumns).length > 0;
  return hasSpare ? unmappedListFields(mapping) : [];
}

export function mappedByValues({ choices, input }: DraftState, lists: AccountLists): Choices {
  const { mapping, connectionId, settledColumns } = choices;
  const spare = spareColumns(input.table, mapping, settledColumns);
  const columns = findListColumns(spare, unmappedListFields(mapping), lists).map((one) => ({
    ...one,
    isSure: one.isSure && one.column !== branchColumnIn(mapping),
  }));
  const mapped = columns.filter(({ isSure }) => isSure).reduce(withColumn, mapping);
  return { ...choices, mapping: mapped, byValues: { connectionId, columns } };
}
