import { Button, Group, Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CarerDetails, ValueOrigin } from '../../../core/contract/directory.ts';
import { FIELDS, TEMPLATE_FIELDS } from '../../../core/contract/fields.ts';
import { listed } from '../../../core/contract/words.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { Notice } from '../../ui/notice.tsx';
import { Hint, SmallHint } from '../../ui/text.tsx';
import { dayOf, moment } from '../../ui/wording/times.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { StatusButton } from '../list/change-selected.tsx';
import { useRefresh } from '../list/use-refresh.tsx';
import { useEdit } from './edit-dialog.tsx';

interface CarerFactsProps {
  details: CarerDetails;
  revealed: boolean;
  revealSwitch: ReactNode;
}

/** Until the full record has been read, the only date is that of the list of carers, which may not show the value. */
function Origin({ givenBy, checkedAt, isRead }: ValueOrigin & { isRead: boolean }) {
  return (
    <Text component="dd" fz={11} c="dimmed">
      From {listed(givenBy) || 'OneTouch'}
      {checkedAt ? isRead && `, checked ${dayOf(checkedAt)}` : ', not checked yet'}
    </Text>
  );
}

/** What is known of a carer, and how fresh that is. */
export function CarerFacts({ details, revealed, revealSwitch }: CarerFactsProps) {
  const { carer, texts, concerns, origins, lookedUpAt, connectionId, isArchived } = details;
  const refresh = useRefresh(connectionId ?? '');
  const edit = useEdit(connectionId ?? '');
  const fields = TEMPLATE_FIELDS.filter((field) => texts[field]);
  return (
    <>
      <Group gap="xs">
        <Hint flex="1 1 240px">
          {lookedUpAt
            ? `Read in full ${moment(lookedUpAt)}.`
            : 'Muster has no up-to-date copy of their full record.'}
        </Hint>
        {TEMPLATE_FIELDS.some((field) => isSensitive(field) && field in texts) && revealSwitch}
        {connectionId && texts.external_id && (
          <>
            <Button size="xs" loading={edit.isPending} onClick={() => edit.start(carer)}>
              Edit
            </Button>
            <StatusButton {...{ connectionId, carer, isArchived }} />
          </>
        )}
        {connectionId && (
          <SmallButton disabled={refresh.isPending} onClick={() => refresh.start([carer])}>
            Check OneTouch again
          </SmallButton>
        )}
      </Group>
      {refresh.feedback}
      {edit.dialog}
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
          cols={{ base: 2, sm: 3, lg: 4 }}
          spacing="xs"
          style={{ overflowWrap: 'anywhere' }}
        >
          {fields.map((field) => (
            <div key={field}>
              <SmallHint component="dt">{FIELDS[field].label}</SmallHint>
              <Text component="dd" size="sm">
                {shownValue(field, texts[field] ?? '', revealed)}
              </Text>
              {origins[field] && <Origin {...origins[field]} isRead={lookedUpAt !== null} />}
            </div>
          ))}
        </SimpleGrid>
      </Paper>
    </>
  );
}
