import { Group, type GroupProps } from '@mantine/core';
import { PlainButton } from './buttons.tsx';

interface DialogFooterProps extends GroupProps {
  onCancel(): void;
  /** For a dialog whose changes are made as they are chosen. */
  cancelLabel?: string;
  /** Starts the keyboard on Cancel, so that Enter alone does no harm. */
  cautious?: boolean;
}

/** Cancel, then the dialog's own button. */
export function DialogFooter({
  onCancel,
  cancelLabel = 'Cancel',
  cautious,
  children,
  ...group
}: DialogFooterProps) {
  return (
    <Group justify="flex-end" gap="xs" {...group}>
      <PlainButton onClick={onCancel} data-autofocus={cautious}>
        {cancelLabel}
      </PlainButton>
      {children}
    </Group>
  );
}
