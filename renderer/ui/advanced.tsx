import { Accordion } from '@mantine/core';
import type { ReactNode } from 'react';

/** Settings that most people never need. */
export function Advanced({ open = false, children }: { open?: boolean; children: ReactNode }) {
  return (
    <Accordion variant="contained" chevronPosition="left" defaultValue={open ? 'advanced' : null}>
      <Accordion.Item value="advanced" bg="transparent" bd="1px solid var(--line)">
        <Accordion.Control styles={{ label: { paddingBlock: 9, fontWeight: 550 } }} fz="sm">
          Advanced
        </Accordion.Control>
        <Accordion.Panel>{children}</Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}
