import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { OUTCOMES, type Outcome, type Run, stillFailed } from '../../../core/contract/runs.ts';
import { OUTCOME_LOOKS } from '../../ui/wording/runs.ts';
import { OutcomeTable } from './row-table.tsx';

export function AllRows({ run }: { run: Run }) {
  const [shown, setShown] = useState<Outcome | 'all'>('all');
  const outcomes = OUTCOMES.filter((outcome) => run.counts[outcome] > 0);
  // Those that were left out or put right later are listed with the failed ones.
  const labelOf = (outcome: Outcome) =>
    outcome === 'failed' && stillFailed(run) < run.counts.failed
      ? 'Did not go in'
      : OUTCOME_LOOKS[outcome].label;
  return (
    <>
      {outcomes.length > 1 && (
        <SegmentedControl<Outcome | 'all'>
          aria-label="Outcome"
          size="xs"
          flex="none"
          w="fit-content"
          data={[
            { value: 'all', label: 'All' },
            ...outcomes.map((value) => ({ value, label: labelOf(value) })),
          ]}
          value={shown}
          onChange={setShown}
        />
      )}
      <OutcomeTable key={shown} runId={run.id} outcome={shown === 'all' ? undefined : shown} />
    </>
  );
}
