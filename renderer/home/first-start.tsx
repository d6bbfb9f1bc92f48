import { Anchor, Button, Paper, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { IconPlugConnected, IconSchool } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useAction } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { useGo } from '../navigation/place.ts';

function useSample() {
  const go = useGo();
  const { mutate, isPending } = useAction('imports.openSample', { onError: announceFailure });
  return { isPending, open: () => mutate({}, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) }) };
}

function Way({
  icon,
  title,
  text,
  children,
}: {
  icon: ReactNode;
  title: string;
  text: string;
  children: ReactNode;
}) {
  return (
    <Paper p="lg">
      <Stack gap="xs" align="flex-start" h="100%">
        <ThemeIcon variant="light" size="lg" aria-hidden>
          {icon}
        </ThemeIcon>
        <Title order={3}>{title}</Title>
        <Text size="sm" c="dimmed" flex={1} mb={4}>
          {text}
        </Text>
        {children}
      </Stack>
    </Paper>
  );
}

export function Welcome() {
  const go = useGo();
  const sample = useSample();
  return (
    <>
      <div>
        <Title order={2} fz={24}>
          Welcome to Muster
        </Title>
        <Text c="dimmed" mt={4}>
          Put a spreadsheet of carers into OneTouch. You see every row first, and nothing changes until you
          press Send.
        </Text>
      </div>
      <SimpleGrid cols={2}>
        <Way
          icon={<IconSchool size={20} />}
          title="Practise first"
          text="Import 60 made-up carers, mistakes and all, into a practice account on this computer. No real record is touched."
        >
          <Button loading={sample.isPending} onClick={sample.open}>
            Try the sample
          </Button>
        </Way>
        <Way
          icon={<IconPlugConnected size={20} />}
          title="Connect to OneTouch"
          text="Add your agency’s login when you are ready for the real thing. Adding it changes nothing in OneTouch."
        >
          <Button variant="default" onClick={() => go({ screen: 'connections', edit: 'new' })}>
            Add a OneTouch login
          </Button>
        </Way>
      </SimpleGrid>
    </>
  );
}

export function SampleLink() {
  const sample = useSample();
  return (
    <Text size="sm" c="dimmed" ta="center" mt={-16}>
      Want to practise?{' '}
      <Anchor component="button" inherit underline="always" disabled={sample.isPending} onClick={sample.open}>
        Try the sample
      </Anchor>{' '}
      on the practice account.
    </Text>
  );
}
