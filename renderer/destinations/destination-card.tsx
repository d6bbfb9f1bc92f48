import { Badge, Box, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { type Destination, secretWordOf } from '../../core/contract/destinations.ts';
import { useAction } from '../engine/calls.ts';
import { Confirm } from '../feedback/confirm.tsx';
import { Failure } from '../feedback/failure.tsx';
import { Notice } from '../feedback/notice.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import { describeDestination, KIND_NAMES } from './destination-wording.ts';
import { HostKeyQuestion } from './host-key-question.tsx';

export function DestinationCard({ destination, onEdit }: { destination: Destination; onEdit(): void }) {
  const { id, name, place, hostKey } = destination;
  const test = useAction('destinations.test');
  const remove = useAction('destinations.remove');
  const removal = useDialog();
  const question = useDialog<string>();
  const report = test.data;
  const shownKey = report?.unconfirmedHostKey;

  function edit() {
    // A report on the old settings would pass for one on the new.
    test.reset();
    onEdit();
  }

  function onConfirmed() {
    question.close();
    test.mutate({ id });
  }

  return (
    <Paper component="section" aria-label={name} p="md">
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap">
          <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
            <Group gap="xs">
              <Text fw={600}>{name}</Text>
              <Badge color="gray">{KIND_NAMES[place.kind]}</Badge>
            </Group>
            <Text size="sm" c="dimmed" mt={4}>
              {describeDestination(destination)}
            </Text>
            {place.kind === 'sftp' && (
              <Text size="sm" c="dimmed">
                {hostKey
                  ? `Host key ${hostKey}`
                  : 'Nothing is sent until you test it and confirm its host key.'}
              </Text>
            )}
          </Box>
          <Button size="xs" variant="light" loading={test.isPending} onClick={() => test.mutate({ id })}>
            Test
          </Button>
          <Button size="xs" variant="default" onClick={edit}>
            Edit
          </Button>
          <Button size="xs" variant="default" onClick={() => removal.open(true)}>
            Remove
          </Button>
        </Group>
        <Failure error={test.error} />
        {shownKey && (
          <Notice
            tone={hostKey ? 'error' : 'warning'}
            title={hostKey ? 'The server’s host key has changed' : 'Muster has not met this server before'}
            actions={
              <Button size="xs" variant="default" onClick={() => question.open(shownKey)}>
                Check the host key
              </Button>
            }
          >
            {hostKey && 'Another computer may be posing as it. '}The {secretWordOf(place)} was not used.
          </Notice>
        )}
        {report && !shownKey && (
          <Notice
            tone={report.ok ? 'success' : 'error'}
            title={report.ok ? 'This destination works' : 'Muster could not write there'}
          >
            {report.message}
          </Notice>
        )}
      </Stack>
      {question.subject && (
        <HostKeyQuestion
          destination={destination}
          shown={question.subject}
          onConfirmed={onConfirmed}
          onClose={question.close}
        />
      )}
      {removal.subject && (
        <Confirm
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          action={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={removal.close}
        >
          Muster forgets this destination{place.kind !== 'folder' && ` and its ${secretWordOf(place)}`}. Any
          job that sends files to it will need another. Files that are there already stay.
        </Confirm>
      )}
    </Paper>
  );
}
