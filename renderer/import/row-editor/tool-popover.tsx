import { type ButtonProps, Popover } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { SmallButton } from '../../ui/buttons.tsx';
import { useNarrow } from '../../ui/use-narrow.ts';

interface ToolPopoverProps extends Omit<ButtonProps, 'children'> {
  label: string;
  children(close: () => void): ReactNode;
}

/** A button that opens a small form, with the rows still in sight behind it. */
export function ToolPopover({ label, children, ...look }: ToolPopoverProps) {
  const [opened, { toggle, close }] = useDisclosure();
  // A zoomed window has no room under the button, so the form slides over it, and scrolls if it must.
  const narrow = useNarrow();
  return (
    <Popover
      middlewares={narrow ? { flip: false, shift: { crossAxis: true, limiter: undefined } } : undefined}
      opened={opened}
      onDismiss={close}
      width={310}
      position="bottom-start"
      shadow="md"
      transitionProps={{ duration: 0 }}
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <SmallButton flex="none" {...look} onClick={toggle}>
          {label}
        </SmallButton>
      </Popover.Target>
      <Popover.Dropdown
        p="sm"
        style={narrow ? { maxHeight: 'calc(100vh - 10px)', overflowY: 'auto' } : undefined}
      >
        {children(close)}
      </Popover.Dropdown>
    </Popover>
  );
}
