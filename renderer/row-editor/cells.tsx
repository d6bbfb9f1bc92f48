import type { CustomCellRendererProps } from 'ag-grid-react';
import type { Field } from '../../core/contract/fields.ts';
import type { ReviewRow } from '../../core/contract/review.ts';
import { issuesAt, issuesOf } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';

type CellProps = CustomCellRendererProps<ReviewRow>;

export function FieldCell({ data, valueFormatted, field }: CellProps & { field: Field }) {
  const [worst] = issuesAt(data, field);
  return (
    <div className={classes.cell}>
      <span>{valueFormatted}</span>
      {worst && <SeverityIcon severity={worst.severity} />}
    </div>
  );
}

export function RowNumberCell({ data, onToggle }: CellProps & { onToggle(row: ReviewRow): void }) {
  if (!data) return '…';
  const [worst] = issuesOf(data);
  return (
    <div className={classes.cell}>
      {/* The grid owns the keyboard: Space on this cell does the same. */}
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Include row ${data.row}`}
        checked={!data.leftOut}
        onChange={() => onToggle(data)}
      />
      <span>{data.row}</span>
      {worst && <SeverityIcon severity={worst.severity} />}
    </div>
  );
}
