import type { Review } from '../../core/contract/review.ts';
import { counted, listed } from '../../core/contract/words.ts';

/** "9 cells corrected and 1 row left out", or nothing if no earlier import had a hand in this one. */
export function doneAsBefore({ correctedCells, leftOutBefore }: Review['counts']): string {
  return listed(
    [
      correctedCells > 0 && `${counted(correctedCells, 'cell')} corrected`,
      leftOutBefore > 0 && `${counted(leftOutBefore, 'row')} left out`,
    ].filter((part) => part !== false),
  );
}
