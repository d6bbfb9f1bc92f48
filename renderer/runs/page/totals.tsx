import { Group, Text } from '@mantine/core';
import type { Outcome, Run } from '../../../core/contract/runs.ts';
import { figure } from '../../ui/wording/figures.ts';
import { talliesOf } from './tallies.ts';

const ALWAYS_SHOWN: Record<Run['operation'], Outcome[]> = {
  create: ['created', 'failed'],
  update: ['updated', 'failed'],
  upsert: ['created', 'updated', 'failed'],
  undo: ['updated', 'failed'],
};

export function Totals({ run }: { run: Run }) {
  return (
    <Group component="ul" aria-label="Totals" m={0} p={0} style={{ gap: '0 28px' }}>
      {talliesOf(run, ALWAYS_SHOWN[run.operation]).map(({ count, words, color }) => (
        <Text component="li" key={words} display="block" c="dimmed">
          <Text span fz={24} lh={1.2} fw={650} mr={2} c={count === 0 || color === 'gray' ? 'dimmed' : color}>
            {figure(count)}
          </Text>{' '}
          {words}
        </Text>
      ))}
    </Group>
  );
}
