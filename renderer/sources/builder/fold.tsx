import { Accordion, Badge, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { SmallHint } from '../../ui/text.tsx';

export function ProblemCount({ count }: { count: number }) {
  if (count === 0) return null;
  return (
    <Badge component="span" color="red" variant="filled" size="sm" px={6} flex="none">
      {count} to fix
    </Badge>
  );
}

interface FoldProps {
  title: string;
  /** What is set inside, to be read while it is shut. */
  summary?: string;
  problems: number;
  children: ReactNode;
}

/** Fields that are folded away. It starts open if it holds a problem, and is marked for as long as it does. */
export function Fold({ title, summary, problems, children }: FoldProps) {
  const [open, setOpen] = useState(problems > 0);
  return (
    <Accordion
      variant="contained"
      chevronPosition="left"
      transitionDuration={0}
      value={open ? 'fold' : null}
      onChange={(value) => setOpen(value !== null)}
    >
      <Accordion.Item value="fold" bg="transparent" bd="1px solid var(--line)">
        <Accordion.Control styles={{ label: { paddingBlock: 7 }, chevron: { marginInline: 10 } }} pr="xs">
          <Group component="span" gap="xs" wrap="nowrap">
            <Text span size="sm" fw={550} flex="none">
              {title}
            </Text>
            <SmallHint span flex={1} ta="right" truncate>
              {summary}
            </SmallHint>
            <ProblemCount count={problems} />
          </Group>
        </Accordion.Control>
        <Accordion.Panel styles={{ content: { padding: '4px 12px 12px' } }}>
          {open && <Stack gap="sm">{children}</Stack>}
        </Accordion.Panel>
      </Accordion.Item>
    </Accordion>
  );
}
