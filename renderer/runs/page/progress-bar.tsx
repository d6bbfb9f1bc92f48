import { type MantineSize, Progress } from '@mantine/core';
import type { Run } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { figure } from '../../ui/wording/figures.ts';

function tally({ counts }: Run) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return { total, done: total - counts.notSent };
}

export function rowsDoneText(run: Run): string {
  const { done, total } = tally(run);
  return `${figure(done)} of ${counted(total, 'row')}`;
}

export function ProgressBar({ run, size }: { run: Run; size: MantineSize }) {
  const { done, total } = tally(run);
  return (
    <Progress
      aria-label="Rows done"
      size={size}
      value={total === 0 ? 0 : Math.round((done / total) * 100)}
      transitionDuration={300}
    />
  );
}
