import { Box, Button, Group, Text, Title } from '@mantine/core';
import { IconArrowLeft, IconArrowRight } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import { ScreenFooter } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import type { Choose } from './use-choose.ts';

export interface StepProps {
  draft: Import;
  choose: Choose;
  /** The rows are only to be compared with the account. */
  isComparing?: boolean;
}

export function StepHeading({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string;
  children?: ReactNode;
}) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <Group justify="space-between" align="flex-end">
      <Box flex="1 1 320px">
        <Title order={2} ref={heading} tabIndex={-1}>
          {title}
        </Title>
        {hint && <Hint>{hint}</Hint>}
      </Box>
      {children}
    </Group>
  );
}

export function BackButton({ onClick }: { onClick(): void }) {
  return (
    <Button variant="default" leftSection={<IconArrowLeft size={16} aria-hidden />} onClick={onClick}>
      Back
    </Button>
  );
}

interface StepFooterProps {
  onBack(): void;
  onNext?(): void;
  /** Why the person cannot go on yet. */
  blocker?: string;
  note?: string;
  isComparing?: boolean;
  /** Takes the place of Next. */
  children?: ReactNode;
}

export function StepFooter({
  onBack,
  onNext,
  blocker,
  isComparing,
  note = isComparing ? 'Comparing sends nothing.' : 'Nothing is sent until the last step.',
  children,
}: StepFooterProps) {
  return (
    <ScreenFooter>
      <BackButton onClick={onBack} />
      <Text
        role="status"
        size="sm"
        flex={1}
        ta="right"
        c={blocker ? 'orange' : 'dimmed'}
        fw={blocker ? 550 : undefined}
      >
        {blocker ?? note}
      </Text>
      {children ?? (
        <Button
          rightSection={<IconArrowRight size={16} aria-hidden />}
          disabled={!onNext || blocker !== undefined}
          onClick={onNext}
        >
          Next
        </Button>
      )}
    </ScreenFooter>
  );
}
