import type { ButtonProps } from '@mantine/core';
import type { ImportSummary } from '../../core/contract/imports.ts';
import { useAction } from '../shell/engine/calls.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Confirm } from '../ui/form-dialog.tsx';

interface DiscardProps extends Pick<ButtonProps, 'size' | 'h'> {
  draft: Pick<ImportSummary, 'id' | 'fileName'>;
  label: string;
  onDiscarded?(): void;
}

export function DiscardButton({ draft: { id, fileName }, onDiscarded, ...button }: DiscardProps) {
  const discard = useAction('imports.discard', { onDone: onDiscarded });
  return (
    <DialogButton {...button}>
      {(close) => (
        <Confirm
          title={`Discard ${fileName}?`}
          submitLabel="Discard"
          action={discard}
          onSubmit={() => discard.mutate({ id })}
          onClose={close}
        >
          The columns that you chose and the cells that you corrected will be lost. Muster keeps any wording
          that you matched and any answers that you gave, for the next file. Your own file and OneTouch stay
          as they are.
        </Confirm>
      )}
    </DialogButton>
  );
}
