import { Badge } from '@mantine/core';
import type { Extraction } from '../../../core/contract/sources.ts';
import { figure } from '../../ui/wording/figures.ts';

export const STATUS_LABELS: Record<Extraction['status'], string> = {
  running: 'Running',
  finished: 'Finished',
  failed: 'Failed',
  cancelled: 'Cancelled',
};
const STATUS_COLORS = { running: 'teal', finished: 'gray', failed: 'red', cancelled: 'orange' };

/** A run that was meant to be incremental is a full one if no endpoint could be. */
export function kindOf({ mode, endpoints }: Extraction): string {
  const isFull = endpoints.length > 0 ? endpoints.every((one) => one.mode === 'full') : mode === 'full';
  return isFull ? 'Full run' : 'Incremental run';
}

export const CHANGES = ['added', 'changed', 'removed'] as const;

export function StatusBadge({ status }: Pick<Extraction, 'status'>) {
  return (
    <Badge color={STATUS_COLORS[status]} flex="none">
      {STATUS_LABELS[status]}
    </Badge>
  );
}

/** "2 added, 1 changed". Only a run that finished has changed anything. */
export function changesText({ status, endpoints }: Extraction): string {
  if (status !== 'finished') return status === 'running' ? '' : 'Tables left as they were';
  const phrases = CHANGES.flatMap((kind) => {
    const count = endpoints.reduce((sum, { changes }) => sum + (changes?.[kind] ?? 0), 0);
    return count > 0 ? `${figure(count)} ${kind}` : [];
  });
  return phrases.join(', ') || 'No changes';
}
