import type { CheckedRow } from '../../carers/checks/check-row.ts';
import type { ByField, Field } from '../../contract/fields.ts';
import type { SheetRow } from '../../sheets/table.ts';

/** A row as it stands, with the person's edits. */
export interface Line {
  number: number;
  row: SheetRow;
  texts: ByField<string>;
  edited: readonly Field[];
  leftOut: boolean;
  /** What the row shows by itself. */
  checked: CheckedRow;
}
