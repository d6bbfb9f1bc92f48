import { Badge } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { Field } from '../../../core/contract/fields.ts';
import type { Change, RowPlan } from '../../../core/contract/plan.ts';
import type { ReviewRow } from '../../../core/contract/review.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { AsBeforeIcon, correctedFields } from './corrections.tsx';
import { changeAt, issuesAt, issuesOf } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';

type CellProps = CustomCellRendererProps<ReviewRow>;

const KIND_LOOKS: Record<RowPlan['kind'], { label: string; color: string }> = {
  new: { label: 'New', color: 'teal' },
  changed: { label: 'Changed', color: 'teal' },
  unchanged: { label: 'Unchanged', color: 'gray' },
  uncompared: { label: 'Not compared', color: 'gray' },
  declined: { label: 'Not to send', color: 'gray' },
  toKeyIn: { label: 'To key in', color: 'orange' },
  held: { label: 'Held', color: 'orange' },
};

function OldValue({ change: { field, from }, revealed }: { change: Change; revealed: boolean }) {
  return (
    <>
      {from ? <del>{shownValue(field, from, revealed)}</del> : <i>{from === null ? 'not shown' : 'blank'}</i>}
      <IconArrowRight size={13} role="img" aria-label="becomes" />
    </>
  );
}

export function FieldCell({
  data,
  valueFormatted,
  field,
  revealed,
}: CellProps & { field: Field; revealed: boolean }) {
  const change = changeAt(data, field);
  const [worst] = issuesAt(data, field);
  return (
    <div className={classes.cell}>
      {change && <OldValue change={change} revealed={revealed} />}
      <span>{valueFormatted}</span>
      {correctedFields(data).includes(field) && <AsBeforeIcon label="Corrected as before" />}
      {worst && <SeverityIcon severity={worst.severity} />}
    </div>
  );
}

export function KindCell({ data }: CellProps) {
  if (data?.leftOut) return <span className={classes.quiet}>Left out</span>;
  if (!data?.plan)
    return data?.errors.length ? (
      <Badge color="red" px={6}>
        To fix
      </Badge>
    ) : null;
  const { kind } = data.plan;
  const { label, color } = KIND_LOOKS[kind];
  if (color === 'gray') return <span className={classes.quiet}>{label}</span>;
  return (
    <Badge color={color} variant={kind === 'new' ? 'filled' : 'light'} px={6}>
      {label}
    </Badge>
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
      {data.leftOutBefore && <AsBeforeIcon label="Left out as before" />}
      {worst && <SeverityIcon severity={worst.severity} />}
    </div>
  );
}
