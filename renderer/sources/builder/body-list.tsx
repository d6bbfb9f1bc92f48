import { Group, Input, Paper, Stack, TagsInput, TextInput } from '@mantine/core';
import { Choice } from '../../ui/choice.tsx';
import { BODY_KINDS, type BodyField, newBodyField } from '../form/body-fields.ts';
import { replaced, without } from '../form/rows.ts';
import { AddButton, FieldGroup, RemoveButton } from './controls.tsx';
import { type Part, useFields, useProblemAt } from './fields.ts';
import { type Insert, TemplateInput } from './template-input.tsx';

export function BodyList({ inserts, ...part }: Part<BodyField[]> & { inserts: Insert[] }) {
  const { value: fields, path, onChange } = part;
  const { errorAt } = useFields(part);
  return (
    <FieldGroup
      label="Body fields"
      description="Dots nest one field in another, as in filter.status. Number a list’s groups, as in sort[0].field."
      error={useProblemAt(path)}
    >
      {fields.map((field, index) => {
        const label = `Body field ${index + 1}`;
        const set = (changes: Partial<BodyField>) => onChange(replaced(fields, { ...field, ...changes }));
        const error = errorAt(field.name.trim());
        return (
          <Paper key={field.id} p={6}>
            <Stack gap={6}>
              <Group gap={6} wrap="nowrap">
                <TextInput
                  size="xs"
                  flex={1}
                  spellCheck={false}
                  aria-label={`${label} name`}
                  placeholder="Name"
                  value={field.name}
                  error={Boolean(error)}
                  onChange={(event) => set({ name: event.currentTarget.value })}
                />
                <Choice
                  w={120}
                  aria-label={`${label} type`}
                  labels={BODY_KINDS}
                  value={field.kind}
                  onChange={(kind) => set({ kind })}
                />
                <RemoveButton
                  label={`Remove body field ${index + 1}`}
                  onClick={() => onChange(without(fields, field))}
                />
              </Group>
              {(field.kind === 'text' || field.kind === 'number') && (
                <TemplateInput
                  aria-label={`${label} value`}
                  placeholder="Value"
                  inserts={field.kind === 'text' ? inserts : []}
                  value={field.value}
                  onChange={(value) => set({ value })}
                />
              )}
              {field.kind === 'list' && (
                <TagsInput
                  size="xs"
                  aria-label={`${label} items`}
                  placeholder="Type, then press Enter"
                  value={field.items}
                  onChange={(items) => set({ items })}
                />
              )}
              {error && <Input.Error size="xs">{error}</Input.Error>}
            </Stack>
          </Paper>
        );
      })}
      <AddButton onClick={() => onChange([...fields, newBodyField()])}>Add a body field</AddButton>
    </FieldGroup>
  );
}
