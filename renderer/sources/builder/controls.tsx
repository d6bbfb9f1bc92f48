import { ActionIcon, Button, Input, Stack, TagsInput } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface TextListProps {
  label: string;
  description: string;
  value: string[];
  error?: string;
  onChange(value: string[]): void;
}

export function TextList(props: TextListProps) {
  return <TagsInput size="xs" placeholder="Type, then press Enter" {...props} />;
}

export function AddButton({ children, onClick }: { children: string; onClick(): void }) {
  return (
    <Button
      size="compact-xs"
      variant="subtle"
      w="fit-content"
      leftSection={<IconPlus size={13} aria-hidden />}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}

export function RemoveButton({ label, mt, onClick }: { label: string; mt?: number; onClick(): void }) {
  return (
    <ActionIcon variant="subtle" color="gray" size={30} mt={mt} aria-label={label} onClick={onClick}>
      <IconX size={14} aria-hidden />
    </ActionIcon>
  );
}

interface FieldGroupProps {
  label: string;
  description?: string;
  error?: string;
  children: ReactNode;
}

/** Several inputs under one label. */
export function FieldGroup({ label, description, error, children }: FieldGroupProps) {
  return (
    <Stack gap={6} role="group" aria-label={label}>
      <div>
        <Input.Label size="xs" labelElement="div">
          {label}
        </Input.Label>
        {description && <Input.Description size="xs">{description}</Input.Description>}
      </div>
      {children}
      {error && <Input.Error size="xs">{error}</Input.Error>}
    </Stack>
  );
}
