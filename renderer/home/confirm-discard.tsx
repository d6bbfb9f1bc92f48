import type { ImportSummary } from '../../core/contract/imports.ts';
import { useAction } from '../shell/engine/calls.ts';
import { Confirm } from '../ui/confirm.tsx';

interface ConfirmDiscardProps {
  draft: Pick<ImportSummary, 'id' | 'fileName'>;
  onDiscarded?(): void;
  onClose(): void;
}

export function ConfirmDiscard({ draft: { id, fileName }, onDiscarded, onClose }: ConfirmDiscardProps) {
  const discard = useAction('imports.discard');
  return (
    <Confirm
      title={`Discard ${fileName}?`}
      confirmLabel="Discard"
      action={discard}
      onConfirm={() => discard.mutate({ id }, { onSuccess: onDiscarded })}
      onClose={onClose}
    >
      The choices and corrections that you made in this import will be lost. Your own file and OneTouch stay
      as they are.
    </Confirm>
  );
}
