import { Group } from '@mantine/core';
import { IconFilter, IconReplace } from '@tabler/icons-react';
import type { Import } from '../../../core/contract/imports.ts';
import type { Condition, Review, RowFilter } from '../../../core/contract/review.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { FilterForm } from './filter-form.tsx';
import { ReplaceForm } from './replace-form.tsx';
import { SortForm } from './sort-form.tsx';
import { subjectKey } from './subjects.ts';
import { ToolPopover } from './tool-popover.tsx';
import { UndoButtons } from './undo-buttons.tsx';
import type { RowChanges } from './use-row-changes.ts';

interface ToolbarProps {
  draft: Import;
  review: Review;
  filter: RowFilter;
  revealed: boolean;
  changes: RowChanges;
  onFilter(filter: RowFilter): void;
  onAddRows?(): void;
}

export function Toolbar({ draft, review, filter, revealed, changes, onFilter, onAddRows }: ToolbarProps) {
  /** As in Excel, a column has one filter at a time. */
  function filterBy(condition: Condition) {
    const others = filter.where.filter(
      ({ subject }) => subjectKey(subject) !== subjectKey(condition.subject),
    );
    onFilter({ ...filter, where: [...others, condition] });
  }

  return (
    <Group gap={6}>
      <ToolPopover label="Filter" leftSection={<IconFilter size={14} aria-hidden />}>
        {(close) => (
          <FilterForm
            draft={draft}
            fields={review.fields}
            revealed={revealed}
            onAdd={(condition) => {
              filterBy(condition);
              close();
            }}
          />
        )}
      </ToolPopover>
      <ToolPopover label="Sort" variant={filter.sort ? 'light' : 'default'}>
        {() => (
          <SortForm
            fields={review.fields}
            sort={filter.sort}
            onSort={(sort) => onFilter({ ...filter, sort })}
          />
        )}
      </ToolPopover>
      <ToolPopover label="Find and replace" leftSection={<IconReplace size={14} aria-hidden />}>
        {(close) => (
          <ReplaceForm
            importId={draft.id}
            fields={review.fields}
            revealed={revealed}
            filter={filter}
            onReplace={(replacement) => {
              changes.replace(replacement);
              close();
            }}
          />
        )}
      </ToolPopover>
      {onAddRows && <SmallButton onClick={onAddRows}>Add rows</SmallButton>}
      <UndoButtons review={review} changes={changes} />
    </Group>
  );
}
