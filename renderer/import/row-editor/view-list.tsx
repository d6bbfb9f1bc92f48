import { Text, UnstyledButton } from '@mantine/core';
import type { Review, RowFilter } from '../../../core/contract/review.ts';
import { figure } from '../../ui/wording/figures.ts';
import { distinctGroups } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';
import { type View, viewOf } from './view.ts';

const LABELS = {
  all: 'All rows',
  new: 'New',
  changed: 'Changed',
  unchanged: 'Unchanged',
  uncompared: 'Not compared',
  held: 'Held',
  problems: 'To fix',
  warnings: 'Warnings',
  corrected: 'Corrected',
  leftOut: 'Left out',
};
const SHOWS = Object.keys(LABELS) as (keyof typeof LABELS)[];

interface ViewChoiceProps {
  label: string;
  count: number;
  chosen: boolean;
  marked?: boolean;
  onChoose(): void;
}

export function ViewChoice({ label, count, chosen, marked, onChoose }: ViewChoiceProps) {
  return (
    <UnstyledButton className={classes.choice} py={4} aria-pressed={chosen} onClick={onChoose}>
      <Text span inherit flex={1} fw={550}>
        {label}
      </Text>{' '}
      {marked && (
        <span aria-hidden style={{ display: 'flex' }}>
          <SeverityIcon severity="warning" />
        </span>
      )}
      {figure(count)}
    </UnstyledButton>
  );
}

interface ViewListProps {
  review: Review;
  filter: RowFilter;
  onView(view: View): void;
}

export function ViewList({ review: { counts, groups, moreGroups, plan }, filter, onView }: ViewListProps) {
  const anyWarnings =
    moreGroups > 0 || distinctGroups(groups).some(({ severity, isOld }) => severity === 'warning' && !isOld);
  const tally = { ...counts, ...plan?.counts, all: counts.rows, warnings: anyWarnings ? counts.warnings : 0 };
  return SHOWS.filter((show) => show === 'all' || show === filter.show || tally[show]).map((show) => (
    <ViewChoice
      key={show}
      label={LABELS[show]}
      count={tally[show] ?? 0}
      chosen={filter.show === show && !filter.group}
      onChoose={() => onView(viewOf({ show }))}
    />
  ));
}
