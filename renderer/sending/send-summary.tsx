import { Box, Group, Paper, Stack, Text } from '@mantine/core';
import {
  type Icon,
  IconAlertTriangle,
  IconArrowBackUp,
  IconEraserOff,
  IconInfoCircle,
  IconLock,
  IconTool,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Connection } from '../../core/contract/connections.ts';
import { FIELDS } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { Review } from '../../core/contract/review.ts';
import { counted, listed } from '../../core/contract/words.ts';
import { roughly } from '../wording/times.ts';

function Fact({ icon: FactIcon, title, children }: { icon: Icon; title?: string; children: ReactNode }) {
  return (
    <Group gap="sm" align="flex-start" wrap="nowrap">
      <Box c="dimmed" lh={0} pt={1}>
        <FactIcon size={18} stroke={1.75} aria-hidden />
      </Box>
      <Text size="sm">
        {title && (
          <Text span inherit fw={600}>
            {title}{' '}
          </Text>
        )}
        {children}
      </Text>
    </Group>
  );
}

function staysBehind({ problems, leftOut, repeats }: Review['counts']): string[] {
  return [
    problems > 0 && `${counted(problems, 'row')} with problems, kept for you to fix afterwards`,
    leftOut > 0 && `${counted(leftOut, 'row')} that you left out`,
    repeats > 0 && `${counted(repeats, 'exact repeat')} of another row`,
  ].filter((part) => part !== false);
}

interface SendSummaryProps {
  draft: Import;
  review: Review;
  connection: Connection | undefined;
  requestsPerSecond: number;
  children: ReactNode;
}

export function SendSummary({ draft, review, connection, requestsPerSecond, children }: SendSummaryProps) {
  const { counts, sensitiveFields } = review;
  const adding = draft.operation === 'create';
  const live = connection?.practice === false;
  const behind = staysBehind(counts);
  return (
    <Paper style={{ overflow: 'hidden' }}>
      <Box p="md" bg={live ? 'var(--warning-wash)' : 'var(--accent-wash)'}>
        <Text size="xl" fw={600} lh={1.3}>
          {adding
            ? `Add ${counted(counts.ready, 'carer')} to`
            : `Update ${counted(counts.ready, 'carer')} in`}{' '}
          {live ? `the LIVE account ${connection.name}` : 'the practice account'}
        </Text>
        <Text size="sm" mt={4}>
          This takes {roughly(counts.ready / requestsPerSecond)}. {!live && 'No real record is touched.'}
        </Text>
        {children}
      </Box>
      <Stack p="md" gap="sm">
        {behind.length > 0 && (
          <Fact icon={IconTool} title="Not being sent:">
            {behind.join('; ')}.
          </Fact>
        )}
        {counts.warnings > 0 && (
          <Fact icon={IconAlertTriangle} title={`Warnings on ${counted(counts.warnings, 'row')}.`}>
            A warning does not hold a row back, but OneTouch may reject it.
          </Fact>
        )}
        <Fact icon={IconArrowBackUp} title="What cannot be undone.">
          {adding
            ? 'Muster cannot remove a carer from OneTouch once they are added.'
            : 'Your values replace those in OneTouch, and Muster cannot empty a field once it is filled in.'}
          {!live && ' The practice account can be reset under Connections.'}
        </Fact>
        <Fact icon={IconLock} title="Bank, NI and PPS details.">
          {sensitiveFields.length === 0
            ? 'None will be sent.'
            : `These will be sent: ${listed(sensitiveFields.map((field) => FIELDS[field].label))}.`}
        </Fact>
        <Fact icon={IconEraserOff} title="Blank cells clear nothing.">
          Where a cell is empty, OneTouch keeps what it has.
        </Fact>
        {draft.account?.notes.map((note) => (
          <Fact key={note} icon={IconInfoCircle}>
            {note}
          </Fact>
        ))}
      </Stack>
    </Paper>
  );
}
