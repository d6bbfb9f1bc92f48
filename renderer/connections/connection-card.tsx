import { Box, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { Connection } from '../../core/contract/connections.ts';
import { UsedByJobs } from '../jobs/used-by-jobs.tsx';
import { useAction } from '../shell/engine/calls.ts';
import { Confirm } from '../ui/confirm.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { AccountBadge } from './account/account-badge.tsx';
import { AccountFailure } from './account/account-failure.tsx';
import { secretName } from './account/secret-fields.tsx';
import { TestReport } from './test-report.tsx';

const WHERE_SECRET_IS: Record<Connection['secret'], string> = {
  keychain: 'is kept in this computer’s keychain',
  untilClose: 'lasts only until Muster closes',
  missing: 'will be asked for when it is needed',
};

function describe(connection: Connection): string {
  if (connection.practice)
    return 'A pretend OneTouch on this computer. Nothing sent to it goes anywhere else.';
  const user = connection.username && `Signs in as ${connection.username}. `;
  return `${user}The ${secretName(connection)} ${WHERE_SECRET_IS[connection.secret]}.`;
}

export function ConnectionCard({ connection, onEdit }: { connection: Connection; onEdit(): void }) {
  const { id, name, practice } = connection;
  const test = useAction('connections.test');
  const reset = useAction('practice.reset');
  const remove = useAction('connections.remove');
  const confirm = useDialog<'reset' | 'remove'>();

  function edit() {
    // A report on the old settings would pass for one on the new.
    test.reset();
    onEdit();
  }

  function onReset() {
    confirm.close();
    test.reset();
    notifications.show({
      message: 'The practice account is back to its first few carers.',
      withCloseButton: false,
    });
  }

  return (
    <Paper component="section" aria-label={name} p="md">
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap">
          <Box flex={1} miw={0}>
            <AccountBadge account={connection} size="lg" />
            <Text size="sm" c="dimmed" mt={6}>
              {describe(connection)}
            </Text>
          </Box>
          <Button size="xs" variant="light" loading={test.isPending} onClick={() => test.mutate({ id })}>
            Test
          </Button>
          {!practice && (
            <Button size="xs" variant="default" onClick={edit}>
              Edit
            </Button>
          )}
          <Button size="xs" variant="default" onClick={() => confirm.open(practice ? 'reset' : 'remove')}>
            {practice ? 'Reset' : 'Remove'}
          </Button>
        </Group>
        {test.error && (
          <AccountFailure error={test.error} connectionId={id} onRetry={() => test.mutate({ id })} />
        )}
        {test.data && <TestReport test={test.data} />}
      </Stack>
      {confirm.subject === 'reset' && (
        <Confirm
          title="Reset the practice account?"
          confirmLabel="Reset"
          action={reset}
          onConfirm={() => reset.mutate({}, { onSuccess: onReset })}
          onClose={confirm.close}
        >
          Every carer that you added or changed there goes back to how it started. No real account is
          affected.
        </Confirm>
      )}
      {confirm.subject === 'remove' && (
        <Confirm
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          action={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={confirm.close}
        >
          Muster forgets this login and its {secretName(connection)}. Its runs, carers and corrections stay,
          for any other login to the same account. Nothing changes in OneTouch.
          <UsedByJobs uses={({ input, connectionId }) => input.kind !== 'source' && connectionId === id} />
        </Confirm>
      )}
    </Paper>
  );
}
