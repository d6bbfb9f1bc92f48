import { Button, Text, UnstyledButton } from '@mantine/core';
import type { Review, RowFilter } from '../../core/contract/review.ts';
import { counted } from '../../core/contract/words.ts';
import { distinctGroups } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';
import type { RowChanges } from './use-row-changes.ts';
import { type View, viewOf } from './view.ts';

interface CauseListProps {
  review: Review;
  filter: RowFilter;
  changes: RowChanges;
  onView(view: View): void;
}

export function CauseList({ review: { groups, moreGroups }, filter, changes, onView }: CauseListProps) {
  return (
    <>
      <Text size="xs" fw={600} c="dimmed" px={8} mt="sm" mb={4}>
        {groups.length === 0 ? 'No problems found' : 'What needs a look'}
      </Text>
      {distinctGroups(groups).map(({ key, severity, field, cause, rows, fixable }) => (
        <div key={key}>
          <UnstyledButton
            className={classes.choice}
            aria-pressed={filter.group === key}
            onClick={() => onView(viewOf({ group: key }, field))}
          >
            <SeverityIcon severity={severity} />
            <span>
              <Text span inherit fw={600}>
                {counted(rows, 'row')}:
              </Text>{' '}
              {cause}
            </span>
          </UnstyledButton>
          {fixable > 0 && (
            <Button
              size="compact-xs"
              variant="light"
              ml={31}
              mt={2}
              mb={6}
              aria-description={cause}
              onClick={() => changes.fixGroup(key, { kind: 'suggested' })}
            >
              Correct {counted(fixable, 'row')}
            </Button>
          )}
        </div>
      ))}
      {moreGroups > 0 && (
        <Text size="xs" c="dimmed" p={8}>
          There are {counted(moreGroups, 'more cause')}, listed as these are dealt with. So many often means
          that a column is matched to the wrong field.
        </Text>
      )}
    </>
  );
}
