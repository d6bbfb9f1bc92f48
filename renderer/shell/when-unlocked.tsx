import { Box, Button, Divider, Group, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { RestoreDialog } from '../settings/restore-dialog.tsx';
import { PlainButton } from '../ui/buttons.tsx';
import { Failure } from '../ui/failure.tsx';
import { Confirm } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Hint } from '../ui/text.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { ask, problemOf, useAction } from './engine/calls.ts';

const onDone = () => window.location.reload();

function Locked({ why }: { why: string }) {
  const [recoveryKey, setRecoveryKey] = useState('');
  const unlock = useAction('folder.unlock', { onDone });
  const afresh = useAction('folder.startAfresh', { onDone });
  const dialog = useDialog<'afresh' | 'restore'>();
  return (
    <Box component="main" h="100%" style={{ overflow: 'auto' }}>
      <Stack maw={600} mx="auto" px="md" py={60}>
        <Title order={1}>Muster cannot open its data</Title>
        <Notice tone="warning">{why}</Notice>
        <Group wrap="nowrap">
          <Text flex={1}>
            The keychain is where this computer keeps passwords. Press Try again and, if you are asked, let
            Muster use it.
          </Text>
          <PlainButton disabled={unlock.isPending} onClick={() => unlock.mutate({})}>
            Try again
          </PlainButton>
        </Group>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            unlock.mutate({ recoveryKey });
          }}
        >
          <Group wrap="nowrap" align="flex-end">
            <PasswordInput
              flex={1}
              label="Recovery key"
              description="It is in the file that you saved with “Save the recovery key”."
              autoComplete="off"
              value={recoveryKey}
              onChange={(event) => setRecoveryKey(event.currentTarget.value)}
            />
            <Button type="submit" disabled={recoveryKey.trim() === ''} loading={unlock.isPending}>
              Unlock
            </Button>
          </Group>
        </form>
        <Failure error={unlock.error} />
        <Divider color="var(--line)" />
        <Hint>
          A backup needs its recovery key too. With no key at all, start afresh: Muster keeps the old data, in
          case the key turns up.
        </Hint>
        <Group gap="xs">
          <PlainButton onClick={() => dialog.open('restore')}>Restore a backup…</PlainButton>
          <PlainButton onClick={() => dialog.open('afresh')}>Start afresh…</PlainButton>
        </Group>
      </Stack>
      {dialog.subject === 'restore' && <RestoreDialog onClose={dialog.close} />}
      {dialog.subject === 'afresh' && (
        <Confirm
          title="Start afresh?"
          submitLabel="Start afresh"
          action={afresh}
          onSubmit={() => afresh.mutate({})}
          onClose={dialog.close}
        >
          Muster begins with no logins, runs, corrections, sources or jobs. Nothing changes in OneTouch.
          Settings will say where the old data is.
        </Confirm>
      )}
    </Box>
  );
}

/** Shows the app, unless its data is locked. Any other failure is for the screens to show. */
export function WhenUnlocked({ children }: { children: ReactNode }) {
  const { isPending, error } = useQuery({
    queryKey: ['isUnlocked'],
    queryFn: () => ask('app.status', {}),
    staleTime: 'static',
  });
  if (isPending) return null;
  return error && problemOf(error).code === 'locked' ? <Locked why={error.message} /> : children;
}
