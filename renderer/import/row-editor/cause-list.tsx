import { Button, Text, UnstyledButton } from '@mantine/core';
import { useState } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import type { Review, RowFilter } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { SmallHint } from '../../ui/text.tsx';
import { distinctGroups } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';
import type { RowChanges } from './use-row-changes.ts';
import { type View, viewOf } from './view.ts';

const NOT_READ =
  'The account has not been read, so these rows have not been checked against its lists or its carers.';

function Heading({ children }: { children: string }) {
  return (
    <SmallHint fw={600} px={8} mt="sm" mb={4}>
      {children}
    </SmallHint>
  );
}

interface CauseListProps {
  review: Review;
  draft: Import;
  filter: RowFilter;
  changes: RowChanges;
  onView(view: View): void;
}

export function CauseList({
  review: { counts, groups, moreGroups, plan },
  draft,
  filter,
  changes,
  onView,
}: CauseListProps) {
  const [showsOld, setShowsOld] = useState(false);
  const old = distinctGroups(groups).filter(({ isOld }) => isOld);
  const current = distinctGroups(groups).filter(({ isOld }) => !isOld);
  const unchecked = draft.account?.notes ?? [NOT_READ];
  const isInDoubt = unchecked.length > 0 || draft.caution || plan?.counts.held || plan?.counts.uncompared;
  return (
    <>
      {counts.ready > 0 && groups.length === 0 && !isInDoubt && <Heading>No problems found</Heading>}
      {current.length > 0 && <Heading>What needs a look</Heading>}
      {[...current, ...(showsOld ? old : [])].map(({ key, severity, field, cause, rows, fixable }) => (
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
      {old.length > 0 && (
        <Button
          size="compact-xs"
          variant="subtle"
          mt="xs"
          title="These are about values that will not be sent."
          aria-expanded={showsOld}
          onClick={() => setShowsOld(!showsOld)}
        >
          {showsOld ? 'Hide' : 'Show'} {counted(old.length, 'old warning')}
        </Button>
      )}
      {moreGroups > 0 && (
        <SmallHint p={8}>
          {counted(moreGroups, 'more kind')} of problem will be listed once you have dealt with these. So many
          problems often means that a column is matched to the wrong field.
        </SmallHint>
      )}
      {unchecked.length > 0 && <Heading>Not everything was checked</Heading>}
      {unchecked.map((note) => (
        <Text key={note} size="xs" px={8} mb={6}>
          {note}
        </Text>
      ))}
    </>
  );
}
