import { Text, UnstyledButton } from '@mantine/core';
import type { Review, RowFilter } from '../../core/contract/review.ts';
import { counted } from '../../core/contract/words.ts';
import { figure } from '../wording/figures.ts';
import classes from './row-editor.module.css';
import type { View } from './row-grid.tsx';
import { SeverityIcon } from './severity-icon.tsx';

const VIEWS = [
  { show: 'all', label: 'All rows', count: 'rows' },
  { show: 'problems', label: 'To fix', count: 'problems' },
  { show: 'warnings', label: 'Warnings', count: 'warnings' },
  { show: 'leftOut', label: 'Left out', count: 'leftOut' },
] as const;

interface CauseListProps {
  review: Review;
  filter: RowFilter;
  onView(view: View): void;
}

export function CauseList({ review: { counts, groups, moreGroups }, filter, onView }: CauseListProps) {
  return (
    <section className={classes.causes} aria-label="Rows to show">
      {VIEWS.filter(({ show, count }) => show === 'all' || counts[count] > 0).map(
        ({ show, label, count }) => (
          <UnstyledButton
            key={show}
            className={classes.choice}
            aria-pressed={!filter.group && filter.show === show}
            onClick={() => onView({ filter: { show, where: [] } })}
          >
            <Text span inherit flex={1} fw={550}>
              {label}
            </Text>{' '}
            {figure(counts[count])}
          </UnstyledButton>
        ),
      )}
      <Text size="xs" fw={600} c="dimmed" px={8} mt="sm" mb={4}>
        {groups.length === 0 ? 'No problems found' : 'What needs a look'}
      </Text>
      {groups.map(({ key, severity, field, cause, rows }) => (
        <UnstyledButton
          key={key}
          className={classes.choice}
          aria-pressed={filter.group === key}
          onClick={() => onView({ filter: { show: 'all', group: key, where: [] }, field })}
        >
          <SeverityIcon severity={severity} />
          <span>
            <Text span inherit fw={600}>
              {counted(rows, 'row')}:
            </Text>{' '}
            {cause}
          </span>
        </UnstyledButton>
      ))}
      {moreGroups > 0 && (
        <Text size="xs" c="dimmed" p={8}>
          and {figure(moreGroups)} more
        </Text>
      )}
    </section>
  );
}
