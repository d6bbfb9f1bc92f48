import { Group, Text } from '@mantine/core';
import type { Import } from '../../../core/contract/imports.ts';
import type { RowFilter } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { RemovablePill, TinyButton } from '../../ui/buttons.tsx';
import classes from './row-editor.module.css';
import { conditionInWords, subjectKey } from './subjects.ts';
import type { RowChanges } from './use-row-changes.ts';

interface FilterBarProps {
  draft: Import;
  filter: RowFilter;
  /** How many rows pass the filter. Null until the grid has been told. */
  total: number | null;
  anyLeftOut: boolean;
  revealed: boolean;
  changes: RowChanges;
  onFilter(filter: RowFilter): void;
}

/** What the grid has been narrowed to, and what can be done with all of those rows. */
export function FilterBar({ draft, filter, total, anyLeftOut, revealed, changes, onFilter }: FilterBarProps) {
  const { show, group, where } = filter;
  return (
    <section className={classes.bar} aria-label="Rows showing">
      <Group gap={6} flex={1} miw={0}>
        <Text role="status" size="sm" fw={600}>
          {total === null ? 'Looking…' : counted(total, 'row')}
        </Text>
        {where.map((condition) => {
          const words = conditionInWords(draft, condition, revealed);
          return (
            <RemovablePill
              key={subjectKey(condition.subject)}
              className={classes.condition}
              removeLabel={`Remove the filter ${words}`}
              onRemove={() => onFilter({ ...filter, where: where.filter((each) => each !== condition) })}
            >
              {words}
            </RemovablePill>
          );
        })}
      </Group>
      {anyLeftOut && !group && (show === 'all' || show === 'leftOut') && (
        <TinyButton disabled={!total} onClick={() => changes.leaveOut(filter, false)}>
          Bring these back
        </TinyButton>
      )}
      {show === 'corrected' && (
        <TinyButton disabled={!total} onClick={() => changes.dropCorrections(filter)}>
          Drop these corrections
        </TinyButton>
      )}
      {show !== 'leftOut' && (
        <TinyButton disabled={!total} onClick={() => changes.leaveOut(filter, true)}>
          Leave these out
        </TinyButton>
      )}
    </section>
  );
}
