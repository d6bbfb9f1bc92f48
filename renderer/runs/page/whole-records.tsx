import { DialogButton } from '../../ui/buttons.tsx';
import { Confirm } from '../../ui/form-dialog.tsx';

interface WholeRecordsProps {
  account: string;
  isPending: boolean;
  onConfirm(): void;
}

/** The way past a `blanksFields` stop. What it loses cannot be undone, so it is never one click. */
export function WholeRecords({ account, isPending, onConfirm }: WholeRecordsProps) {
  return (
    <DialogButton label="Go ahead anyway…" loading={isPending}>
      {(close) => (
        <Confirm
          title="Go ahead, and risk losing details?"
          submitLabel="Go ahead and risk it"
          onSubmit={() => {
            close();
            onConfirm();
          }}
          onClose={close}
        >
          Muster will send everything that it knows about each carer that it updates in {account}. Any detail
          that OneTouch holds but never shows to Muster, such as bank details, may be emptied.{' '}
          <strong>Undo cannot bring those details back.</strong> If you are not sure, cancel and ask
          OneTouch’s support first.
        </Confirm>
      )}
    </DialogButton>
  );
}
