import type { RowCondition } from '../../../../core/contract/conditions.ts';
import { counted, listed } from '../../../../core/contract/words.ts';

export const TEST_LABELS: Record<RowCondition['test'], string> = {
  is: 'is',
  isNot: 'is not',
  contains: 'contains',
  inLastDays: 'is a date in the last…',
};

/** "stage is Hired", "start_date in the last 30 days". */
export function describeCondition(condition: RowCondition): string {
  const { heading } = condition;
  if (condition.test === 'inLastDays')
    return condition.days === 0
      ? `${heading} is today`
      : `${heading} in the last ${counted(condition.days, 'day')}`;
  const texts = condition.texts.map((text) => text || 'empty');
  return `${heading} ${TEST_LABELS[condition.test]} ${listed(texts, 'or')}`;
}
