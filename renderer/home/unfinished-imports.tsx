import { Box, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { ImportSummary } from '../../core/contract/imports.ts';
import { useCall } from '../engine/calls.ts';
import { Loaded } from '../feedback/loaded.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import { useGo } from '../navigation/place.ts';
import { moment } from '../wording/times.ts';
import { ConfirmDiscard } from './confirm-discard.tsx';

function Unfinished({ draft }: { draft: ImportSummary }) {
  const { id, fileName, openedAt, fixes } = draft;
  const go = useGo();
  const confirm = useDialog();
  return (
    <Paper px="md" py="xs">
      <Group gap="xs" wrap="nowrap">
        <Box flex={1} miw={0}>
          <Text fw={550} truncate>
            {fixes ? `Rows to fix from ${fileName}` : fileName}
          </Text>
          <Text size="xs" c="dimmed">
            Opened {moment(openedAt)}
          </Text>
        </Box>
        <Button
          size="xs"
          variant="subtle"
          color="gray"
          aria-label={`Discard ${fileName}`}
          onClick={() => confirm.open(true)}
        >
          Discard
        </Button>
        <Button
          size="xs"
          variant="light"
          aria-label={`Continue ${fileName}`}
          onClick={() => go(fixes ? { screen: 'run', id: fixes } : { screen: 'wizard', id })}
        >
          Continue
        </Button>
      </Group>
      {confirm.subject && <ConfirmDiscard draft={draft} onClose={confirm.close} />}
    </Paper>
  );
}

export function UnfinishedImports() {
  const imports = useCall('imports.list', {});
  return (
    <Stack gap="xs">
      <Title order={2}>Unfinished imports</Title>
      <Loaded query={imports}>
        {(drafts) =>
          drafts.length === 0 ? (
            <Text size="sm" c="dimmed">
              None. If you leave an import part-way, it waits for you here.
            </Text>
          ) : (
            drafts.map((draft) => <Unfinished key={draft.id} draft={draft} />)
          )
        }
      </Loaded>
    </Stack>
  );
}
