import { Group, Paper, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { TinyButton } from './buttons.tsx';
import { figure } from './wording/figures.ts';

interface ListSectionProps {
  title: string;
  count: number;
  isUrgent?: boolean;
  /** What to call its lines, if they are hidden until they are asked for. */
  folded?: string;
  action?: ReactNode;
  children: ReactNode;
}

/** One group of Review's list, or of the to-do list. An empty group is not shown. */
export function ListSection({ title, count, isUrgent, folded, action, children }: ListSectionProps) {
  const [isOpen, setOpen] = useState(!folded);
  if (count === 0) return null;
  return (
    <Paper component="section" aria-label={title} flex="none" style={{ overflow: 'clip' }}>
      <Group
        px="sm"
        py={4}
        mih={32}
        justify="space-between"
        bg={isUrgent ? 'var(--warning-wash)' : 'var(--canvas)'}
      >
        <Title order={3}>
          {title} ({figure(count)})
        </Title>
        {action}
        {folded && (
          <TinyButton aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Hide' : 'Show'} {folded}
          </TinyButton>
        )}
      </Group>
      {isOpen && children}
    </Paper>
  );
}
