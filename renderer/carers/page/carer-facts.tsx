import { Button, Group, Paper, SimpleGrid, Text } from '@mantine/core';
import type { CarerDetails } from '../../../core/contract/directory.ts';
import { FIELDS, TEMPLATE_FIELDS } from '../../../core/contract/fields.ts';
import { isSensitive } from '../../ui/mask.ts';
import { Notice } from '../../ui/notice.tsx';
import { RevealSwitch } from '../../ui/reveal-switch.tsx';
import { moment } from '../../ui/wording/times.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { useRefresh } from '../list/use-refresh.tsx';

interface CarerFactsProps {
  details: CarerDetails;
  revealed: boolean;
  onReveal(revealed: boolean): void;
}

/** What is known of a carer, and how fresh that is. */
export function CarerFacts({ details, revealed, onReveal }: CarerFactsProps) {
  const { carer, texts, concerns, onlySent, lookedUpAt, connectionId } = details;
  const refresh = useRefresh(connectionId ?? '');
  const fields = TEMPLATE_FIELDS.filter((field) => texts[field]);
  return (
    <>
      <Group gap="xs">
        <Text size="sm" c="dimmed" flex="1 1 240px">
          {lookedUpAt
            ? `Their full record was last read ${moment(lookedUpAt)}.`
            : 'Their full record has not been read.'}
          {onlySent.length > 0 && ' * is as Muster last sent it.'}
        </Text>
        {TEMPLATE_FIELDS.some((field) => isSensitive(field) && field in texts) && (
          <RevealSwitch revealed={revealed} onChange={onReveal} />
        )}
        {connectionId && (
          <Button
            size="xs"
            variant="default"
            disabled={refresh.isPending}
            onClick={() => refresh.start([carer])}
          >
            Read it now
          </Button>
        )}
      </Group>
      {refresh.feedback}
      {concerns.length > 0 && (
        <Notice tone="warning">
          {[...new Set(concerns.map(({ message }) => message))].map((message) => (
            <div key={message}>{message}</div>
          ))}
        </Notice>
      )}
      <Paper component="section" aria-label="Details" p="sm" flex="none">
        <SimpleGrid
          component="dl"
          m={0}
          cols={{ base: 2, sm: 5 }}
          spacing="xs"
          style={{ overflowWrap: 'anywhere' }}
        >
          {fields.map((field) => (
            <div key={field}>
              <Text component="dt" size="xs" c="dimmed">
                {FIELDS[field].label}
                {onlySent.includes(field) && ' *'}
              </Text>
              <Text component="dd" size="sm">
                {shownValue(field, texts[field] ?? '', revealed)}
              </Text>
            </div>
          ))}
        </SimpleGrid>
      </Paper>
    </>
  );
}
