import { Group, Text } from '@mantine/core';
import { OUTCOMES, type Outcome, type Run } from '../../core/contract/runs.ts';
import { figure } from '../wording/figures.ts';
import { OUTCOME_LOOKS } from '../wording/runs.ts';

const ALWAYS_SHOWN: Record<Run['operation'], Outcome[]> = {
  create: ['created', 'failed'],
  update: ['updated', 'failed'],
  upsert: ['created', 'updated', 'failed'],
  undo: ['updated', 'failed'],
};

export function Totals({ run: { counts, operation, status } }: { run: Run }) {
  const shown = OUTCOMES.filter(
    (outcome) => counts[outcome] > 0 || ALWAYS_SHOWN[operation].includes(outcome),
  );
  return (
    <Group component="ul" aria-label="Totals" gap="xl" m={0} p={0}>
      {shown.map((outcome) => {
        const { label, color } = OUTCOME_LOOKS[outcome];
        return (
          <Text component="li" key={outcome} display="block" c="dimmed">
            <Text
              span
              fz={24}
              lh={1.2}
              fw={650}
              mr={2}
              c={counts[outcome] === 0 || color === 'gray' ? 'dimmed' : color}
            >
              {figure(counts[outcome])}
            </Text>{' '}
            {outcome === 'notSent' && status === 'running' ? 'to go' : label.toLowerCase()}
          </Text>
        );
      })}
    </Group>
  );
}
