import { Button, Group, Text } from '@mantine/core';
import { IconFilter, IconX } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import type { RowCondition } from '../../../../core/contract/conditions.ts';
import type { Import } from '../../../../core/contract/imports.ts';
import { SmallButton } from '../../../ui/buttons.tsx';
import { useDialog } from '../../../ui/use-dialog.ts';
import { ConditionDialog } from './condition-dialog.tsx';
import { describeCondition } from './condition-wording.ts';

interface RowConditionsProps {
  conditions: RowCondition[];
  headings: string[];
  /** An import to offer values from. */
  draft?: Import;
  onChange(conditions: RowCondition[]): void;
  /** What comes of the filter. */
  children?: ReactNode;
}

/** The row filter, as a sentence whose parts can be changed or removed. */
export function RowConditions({ conditions, headings, draft, onChange, children }: RowConditionsProps) {
  const dialog = useDialog<{ condition?: RowCondition }>();
  const editing = dialog.subject?.condition;
  const at = editing
    ? conditions.findIndex((one) => describeCondition(one) === describeCondition(editing))
    : -1;

  function save(condition: RowCondition) {
    const all = at < 0 ? [...conditions, condition] : conditions.with(at, condition);
    onChange([...new Map(all.map((one) => [describeCondition(one), one])).values()]);
    dialog.close();
  }

  return (
    <Group gap="xs" role="group" aria-label="Row filter">
      <Text size="sm" fw={550}>
        {conditions.length === 0 ? 'No filter' : 'Only rows where'}
      </Text>
      {conditions.map((condition, index) => {
        const words = describeCondition(condition);
        const isGone = !headings.includes(condition.heading);
        const look = { size: 'xs', variant: 'light', color: isGone ? 'orange' : undefined };
        return (
          <Fragment key={words}>
            {index > 0 && <Text size="sm">and</Text>}
            <Button.Group maw="100%">
              <Button {...look} pr={6} title="Change this filter" onClick={() => dialog.open({ condition })}>
                {words}
                {isGone && ' (no such column)'}
              </Button>
              <Button
                {...look}
                px={6}
                flex="none"
                aria-label={`Remove the filter ${words}`}
                onClick={() => onChange(conditions.toSpliced(index, 1))}
              >
                <IconX size={14} aria-hidden />
              </Button>
            </Button.Group>
          </Fragment>
        );
      })}
      <SmallButton leftSection={<IconFilter size={14} aria-hidden />} onClick={() => dialog.open({})}>
        Add a filter
      </SmallButton>
      {children}
      {dialog.subject && (
        <ConditionDialog
          condition={editing}
          headings={headings}
          draft={draft}
          onSave={save}
          onClose={dialog.close}
        />
      )}
    </Group>
  );
}
