import { Button, Checkbox, Modal, NumberInput, Select, SimpleGrid, Stack, TagsInput } from '@mantine/core';
import { useState } from 'react';
import { type RowCondition, rowConditionSchema } from '../../../../core/contract/conditions.ts';
import type { Import } from '../../../../core/contract/imports.ts';
import { useCall } from '../../../shell/engine/calls.ts';
import { DialogFooter } from '../../../ui/dialog-footer.tsx';
import { sensitiveColumns } from '../../../ui/mask.ts';
import { TEST_LABELS } from './condition-wording.ts';

const USUAL_DAYS = 30;
const TESTS = ['is', 'isNot', 'contains', 'inLastDays'] as const;

/** `imports.distinct` sees only the rows that pass the filter, so the column's examples are offered too. */
function useValuesOf(heading: string | null, draft: Import | undefined): string[] {
  const column = draft?.columns.findIndex((one) => one.heading === heading) ?? -1;
  const isOffered = draft !== undefined && column >= 0 && !sensitiveColumns(draft).has(column);
  const distinct = useCall(
    'imports.distinct',
    { id: draft?.id ?? '', subject: { column } },
    { enabled: isOffered },
  ).data;
  if (!isOffered) return [];
  const texts = [
    ...(distinct?.rows.map(({ text }) => text) ?? []),
    ...(draft.columns[column]?.examples ?? []),
  ];
  return [...new Set(texts)].filter(Boolean);
}

interface ConditionDialogProps {
  /** Left out for a new one. */
  condition?: RowCondition;
  headings: string[];
  draft?: Import;
  onSave(condition: RowCondition): void;
  onClose(): void;
}

export function ConditionDialog({ condition, headings, draft, onSave, onClose }: ConditionDialogProps) {
  const given = condition && 'texts' in condition ? condition.texts : [];
  const [heading, setHeading] = useState(
    condition && headings.includes(condition.heading) ? condition.heading : null,
  );
  const [test, setTest] = useState(condition?.test ?? 'is');
  const [texts, setTexts] = useState(given.filter(Boolean));
  const [typing, setTyping] = useState('');
  const [orEmpty, setOrEmpty] = useState(given.includes(''));
  const [days, setDays] = useState<number | string>(
    condition?.test === 'inLastDays' ? condition.days : USUAL_DAYS,
  );
  const [isListOpen, setListOpen] = useState(false);
  const values = useValuesOf(heading, draft);
  const canBeEmpty = test === 'is' || test === 'isNot';
  const wanted = [...texts, typing.trim()].filter(Boolean).concat(canBeEmpty && orEmpty ? [''] : []);
  const made = rowConditionSchema.safeParse({ heading, test, days, texts: [...new Set(wanted)] }).data;

  return (
    <Modal opened size={500} title="Import only the rows where…" onClose={onClose}>
      <Stack gap="sm">
        <SimpleGrid cols={2} spacing="sm">
          <Select
            label="Column"
            placeholder="Choose a column"
            searchable
            nothingFoundMessage="No column has that heading"
            data={[...new Set(headings)].filter(Boolean)}
            value={heading}
            onChange={setHeading}
          />
          <Select
            label="Test"
            data={TESTS.map((value) => ({ value, label: TEST_LABELS[value] }))}
            value={test}
            onChange={(chosen) => chosen && setTest(chosen)}
          />
        </SimpleGrid>
        {test === 'inLastDays' ? (
          <NumberInput
            label="Days"
            description="Counted back from the day of the import. Later dates are left out."
            allowDecimal={false}
            allowNegative={false}
            value={days}
            onChange={setDays}
          />
        ) : (
          <TagsInput
            label="Values"
            description="Press Enter after each one. Capitals make no difference."
            splitChars={[]}
            data={values}
            value={texts}
            onChange={setTexts}
            searchValue={typing}
            onSearchChange={setTyping}
            // Left open, the list would cover the buttons.
            dropdownOpened={isListOpen}
            onDropdownOpen={() => setListOpen(true)}
            onDropdownClose={() => setListOpen(false)}
            onOptionSubmit={() => setListOpen(false)}
            onClick={() => setListOpen(true)}
            onBlur={() => setListOpen(false)}
          />
        )}
        {canBeEmpty && (
          <Checkbox
            label={test === 'is' ? 'Or the cell is empty' : 'And the cell is not empty'}
            checked={orEmpty}
            onChange={(event) => setOrEmpty(event.currentTarget.checked)}
          />
        )}
        <DialogFooter mt="xs" onCancel={onClose}>
          <Button disabled={!made} onClick={() => made && onSave(made)}>
            Use this filter
          </Button>
        </DialogFooter>
      </Stack>
    </Modal>
  );
}
