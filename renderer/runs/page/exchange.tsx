import { Code, Modal, Stack, Text, Title } from '@mantine/core';
import type { Exchange } from '../../../core/contract/runs.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { maskWithin, sensitiveValuesIn } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';

interface RowProps {
  runId: string;
  row: number;
}

function RawExchange({ request, reply }: Exchange) {
  const { revealed, revealSwitch } = useReveal();
  const sensitive = sensitiveValuesIn(`${request}\n${reply}`);
  const raw = (text: string) => (
    <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {revealed ? text : maskWithin(text, sensitive)}
    </Code>
  );
  return (
    <Stack gap="xs">
      <Title order={3}>What Muster sent</Title>
      {raw(request)}
      <Title order={3}>What OneTouch replied</Title>
      {reply === null ? <Text size="sm">There was no answer.</Text> : raw(reply)}
      {sensitive.length > 0 && revealSwitch}
    </Stack>
  );
}

function RowExchange({ runId, row }: RowProps) {
  const query = useCall('runs.exchange', { id: runId, row });
  return (
    <Loaded query={query}>
      {(exchange) =>
        exchange ? <RawExchange {...exchange} /> : <Text>This row was never sent to OneTouch.</Text>
      }
    </Loaded>
  );
}

/** The raw request and reply, for whoever has to ask OneTouch's support. A row that is not in the sheet goes by `name`. */
export function ExchangeButton({ runId, row, name }: RowProps & { name?: string }) {
  const subject = name ?? `row ${row}`;
  return (
    <DialogButton
      label="What was sent"
      aria-label={`What was sent for ${subject}`}
      size="compact-xs"
      variant="subtle"
    >
      {(close) => (
        <Modal opened size={680} title={`Request and reply for ${subject}`} onClose={close}>
          <RowExchange runId={runId} row={row} />
        </Modal>
      )}
    </DialogButton>
  );
}

/** A row that Muster kept back has no request to show. */
export function ExchangeIfSent({ runId, row }: RowProps) {
  const exchange = useCall('runs.exchange', { id: runId, row });
  return exchange.data || exchange.isError ? <ExchangeButton runId={runId} row={row} /> : null;
}
