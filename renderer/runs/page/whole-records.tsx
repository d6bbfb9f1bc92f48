import { Button } from '@mantine/core';
import { Confirm } from '../../ui/confirm.tsx';
import { useDialog } from '../../ui/use-dialog.ts';

interface WholeRecordsProps {
  account: string;
  isPending: boolean;
  onConfirm(): void;
}

/** The way past a `blanksFields` stop. What it loses cannot be undone, so it is never one click. */
export function WholeRecords({ account, isPending, onConfirm }: WholeRecordsProps) {
  const dialog = useDialog();
  function goAhead() {
    dialog.close();
    onConfirm();
  }
  return (
    <>
      <Button size="xs" variant="default" loading={isPending} onClick={() => dialog.open(true)}>
        Go ahead anyway…
      </Button>
      {dialog.subject && (
        <Confirm
          title="Go ahead, and risk losing details?"
          confirmLabel="Go ahead and risk it"
          action={{ isPending, error: null }}
          onConfirm={goAhead}
          onClose={dialog.close}
        >
          Muster will send everything that it knows about each carer that it updates in {account}. Any detail
          that OneTouch holds but never shows to Muster, such as bank details, may be emptied.{' '}
          <strong>Undo cannot bring those back.</strong> If you are not sure, cancel and ask OneTouch’s
          support first.
        </Confirm>
      )}
    </>
  );
}
