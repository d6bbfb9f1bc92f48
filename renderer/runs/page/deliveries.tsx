import type { Delivery, Run } from '../../../core/contract/runs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';

const FILE_NAMES = { written: 'The file of rows that went in', failed: 'The file of failed rows' };

export function arrivalNote({ kind, destinationName, path }: Delivery): string {
  return `${FILE_NAMES[kind]} was sent to ${destinationName}, as ${path}`;
}

export function FailedDeliveries({ run }: { run: Run }) {
  const again = useAction('runs.deliverAgain', { onError: announceFailure });
  const failed = run.deliveries.filter(({ problem }) => problem !== null);
  if (failed.length === 0) return null;
  const isOne = failed.length === 1;
  return (
    <Notice
      tone="warning"
      title={`${isOne ? 'A result file' : 'The result files'} ${again.isSuccess ? 'still ' : ''}did not arrive`}
      actions={
        <SmallButton loading={again.isPending} onClick={() => again.mutate({ id: run.id })}>
          Try again
        </SmallButton>
      }
    >
      {failed.map(({ kind, problem }) => (
        <div key={kind}>
          {FILE_NAMES[kind]}: {problem}
        </div>
      ))}
      Muster has kept the {isOne ? 'file' : 'files'}. Trying again does not touch OneTouch.
    </Notice>
  );
}
