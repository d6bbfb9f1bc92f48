import type { Undoing } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';

export function stillAddedInWords({ stillAdded }: Undoing): string | false {
  return (
    stillAdded > 0 &&
    `${counted(stillAdded, 'carer')} whom the run added ${stillAdded === 1 ? 'is' : 'are'} still in OneTouch, not archived.`
  );
}
