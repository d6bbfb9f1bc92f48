import { OUTCOMES, type Outcome, type Run, stillFailed } from '../../../core/contract/runs.ts';
import { OUTCOME_LOOKS, SETTLED_LOOKS } from '../../ui/wording/runs.ts';

interface Tally {
  count: number;
  /** As they follow the count. */
  words: string;
  color: string;
}

/** A run's totals. Those that are nought are left out, unless they are `alwaysShown`. */
export function talliesOf(run: Run, alwaysShown: Outcome[] = []): Tally[] {
  const counts = { ...run.counts, failed: stillFailed(run) };
  const outcomes = OUTCOMES.filter((outcome) => counts[outcome] > 0 || alwaysShown.includes(outcome)).map(
    (outcome) => {
      const { label, color } = OUTCOME_LOOKS[outcome];
      const words = outcome === 'notSent' && run.status === 'running' ? 'to go' : label.toLowerCase();
      return { count: counts[outcome], words, color };
    },
  );
  const others = [
    ...(['putRight', 'leftOut'] as const).map((failure) => {
      const { label, color } = SETTLED_LOOKS[failure];
      return { count: run.failures[failure], words: label.toLowerCase(), color };
    }),
    {
      count: run.leftAlone,
      words: `${run.leftAlone === 1 ? 'value' : 'values'} left alone`,
      color: 'orange',
    },
  ];
  return [...outcomes, ...others.filter(({ count }) => count > 0)];
}
