import { Box, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Connection } from '../../core/contract/connections.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { Review } from '../../core/contract/review.ts';
import { counted } from '../../core/contract/words.ts';
import { roughly } from '../wording/times.ts';
import { SendFacts } from './send-facts.tsx';
import { requestsOf, type Workload, workloadInWords, workloadOf, writesOf } from './workload.ts';

interface SendSummaryProps {
  draft: Import;
  review: Review;
  connection: Connection | undefined;
  requestsPerSecond: number;
  children: ReactNode;
}

function duration(workload: Workload, requestsPerSecond: number): string {
  const { least, most } = requestsOf(workload);
  const [shortest, longest] = [roughly(least / requestsPerSecond), roughly(most / requestsPerSecond)];
  return shortest === longest ? longest : `${shortest} to ${longest.replace('about ', '')}`;
}

export function SendSummary({ draft, review, connection, requestsPerSecond, children }: SendSummaryProps) {
  const workload = workloadOf(draft, review);
  const idle = writesOf(workload) === 0;
  const live = connection?.practice === false;
  const account = live ? `the LIVE account ${connection.name}` : 'the practice account';

  function explanation() {
    if (!idle)
      return live
        ? `This ${writesOf(workload) === workload.uncompared ? 'may change' : 'changes'} real records in ${account}.`
        : 'No real record is touched: this is only practice.';
    return workload.unchanged > 0
      ? `${counted(workload.unchanged, 'row')} would change nothing in ${account}.`
      : 'No row is ready to go.';
  }

  return (
    <Paper style={{ overflow: 'hidden' }}>
      <Box p="md" bg={live && !idle ? 'var(--warning-wash)' : 'var(--accent-wash)'}>
        <Text size="xl" fw={600} lh={1.3}>
          {idle
            ? 'There is nothing to send'
            : `${workloadInWords(workload, account)}: ${duration(workload, requestsPerSecond)}`}
        </Text>
        <Text size="sm" mt={4}>
          {explanation()}
        </Text>
        {children}
      </Box>
      <SendFacts draft={draft} review={review} live={live} />
    </Paper>
  );
}
