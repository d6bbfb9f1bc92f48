import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface MoreMenuProps {
  name: string;
  size?: number;
  onRemove(): void;
  children: ReactNode;
}

/** The rarer things to do with a job or a source, ending with its removal. */
export function MoreMenu({ name, size = 30, onRemove, children }: MoreMenuProps) {
  return (
    <Menu>
      <Menu.Target>
        <ActionIcon variant="default" size={size} aria-label={`More for ${name}`}>
          <IconDots size={16} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {children}
        <Menu.Item c="red" onClick={onRemove}>
          Remove…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
