import { Accordion } from '@mantine/core';
import type { ReactNode } from 'react';

interface AdvancedProps {
  title?: string;
  open?: boolean;
  children: ReactNode;
}

/** Settings or details that most people never need. */
export function Advanced({ title = 'Advanced', open = false, children }: AdvancedProps) {
  return (
    <Accordion variant="contained" chevronPosition="left" defaultValue={open ? 'advanced' : null}>
      <Accordion.Item value="advanced" bg="transparent" bd="1px solid var(--line)">
        <Accordion.Control styles={{ label: { paddingBlock: 9, fontWeight: 550 } }} fz="sm">
          {title}
        </Accordion.Control>
        <Accordion.Panel>{children}</Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}
