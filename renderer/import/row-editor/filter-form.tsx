import { Button, SegmentedControl, Select, Stack, TextInput } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import type { Field } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { type Condition, conditionSchema, type Subject } from '../../../core/contract/review.ts';
import { isPrivate, subjectKey, subjectName, subjectsOf, TEST_LABELS } from './subjects.ts';
import { ValueChecklist } from './value-checklist.tsx';

const TESTS = conditionSchema.shape.test.options.map((value) => ({ value, label: TEST_LABELS[value] }));

interface FilterFormProps {
  draft: Import;
  fields: Field[];
  revealed: boolean;
  onAdd(condition: Condition): void;
}

export function FilterForm({ draft, fields, revealed, onAdd }: FilterFormProps) {
  const [subject, setSubject] = useState<Subject>();
  const [test, setTest] = useState<Condition['test']>('is');
  const [ticked, setTicked] = useState<string[]>([]);
  const [part, setPart] = useState('');
  const { mapped, others } = subjectsOf(draft, fields);
  const option = (each: Subject) => ({ value: subjectKey(each), label: subjectName(draft, each) });
  const hidden = subject !== undefined && !revealed && isPrivate(draft, subject);
  const texts = test === 'contains' ? [part.trim()].filter((text) => text !== '') : ticked;

  function chooseSubject(key: string | null) {
    setSubject([...mapped, ...others].find((each) => subjectKey(each) === key));
    setTicked([]);
  }

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (subject) onAdd({ subject, test, texts });
  }

  return (
    <Stack component="form" gap="xs" onSubmit={submit}>
      <Select
        size="xs"
        label="Column"
        placeholder="Any column of your file"
        searchable
        nothingFoundMessage="No column has that name"
        comboboxProps={{ withinPortal: false }}
        data={[
          { group: 'Being imported', items: mapped.map(option) },
          { group: 'Other columns in your file', items: others.map(option) },
        ]}
        value={subject ? subjectKey(subject) : null}
        onChange={chooseSubject}
      />
      {subject && (
        <>
          <SegmentedControl size="xs" aria-label="Test" data={TESTS} value={test} onChange={setTest} />
          {test === 'contains' ? (
            <TextInput
              size="xs"
              aria-label="Text that it contains"
              type={hidden ? 'password' : 'text'}
              value={part}
              onChange={(event) => setPart(event.currentTarget.value)}
            />
          ) : (
            <ValueChecklist
              importId={draft.id}
              subject={subject}
              hidden={hidden}
              ticked={ticked}
              onChange={setTicked}
            />
          )}
          <Button type="submit" size="xs" disabled={texts.length === 0}>
            Show these rows
          </Button>
        </>
      )}
    </Stack>
  );
}
