import type { ReactNode } from 'react';
import type { PlanSummary } from '../../core/contract/plan.ts';
import { Notice } from '../feedback/notice.tsx';
import { sweepInWords, sweepingFields } from './plan-wording.ts';

export function SweepingNotice({ plan, children }: { plan: PlanSummary | null; children?: ReactNode }) {
  const fields = sweepingFields(plan);
  if (fields.length === 0) return null;
  return (
    <Notice tone="warning" title={sweepInWords(fields)} actions={children}>
      So many at once can mean that the wrong column was matched.
    </Notice>
  );
}
