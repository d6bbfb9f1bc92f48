import { notifications } from '@mantine/notifications';
import type { Connection } from '../../core/contract/connections.ts';
import { UsedByJobs } from '../jobs/used-by-jobs.tsx';
import { useAction } from '../shell/engine/calls.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Confirm } from '../ui/form-dialog.tsx';
import { AccountBadge } from './account/account-badge.tsx';
import { AccountFailure } from './account/account-failure.tsx';
import { secretName } from './account/secret-fields.tsx';
import { RemoveSaved, SavedCard } from './saved-section.tsx';
import { TestReport } from './test-report.tsx';

const WHERE_SECRET_IS: Record<Connection['secret'], string> = {
  keychain: 'is kept in this computer’s keychain',
  untilClose: 'lasts only until Muster closes',
  missing: 'will be asked for when it is needed',
};

function describe(connection: Connection): string {
  if (connection.practice)
    return 'A pretend OneTouch on this computer. Nothing sent to it goes anywhere else.';
  const user = connection.username && `Signs in as ${connection.username}. `;
  return `${user}The ${secretName(connection)} ${WHERE_SECRET_IS[connection.secret]}.`;
}

function ResetPractice({ onReset }: { onReset(): void }) {
  const reset = useAction('practice.reset', {
    onDone() {
      onReset();
      notifications.show({
        message: 'The practice account is back to its first few carers.',
        withCloseButton: false,
      });
    },
  });
  return (
    <DialogButton label="Reset">
      {(close) => (
        <Confirm
          title="Reset the practice account?"
          submitLabel="Reset"
          action={reset}
          onSubmit={() => reset.mutate({}, { onSuccess: close })}
          onClose={close}
        >
          Every carer that you added or changed there goes back to how it started. No real account is
          affected.
        </Confirm>
      )}
    </DialogButton>
  );
}

export function ConnectionCard({ connection, onEdit }: { connection: Connection; onEdit(): void }) {
  const { id, name, practice } = connection;
  const test = useAction('connections.test');
  const removal = (
    <RemoveSaved call="connections.remove" saved={connection}>
      Muster forgets this login and its {secretName(connection)}. Its runs, carers and corrections stay, for
      any other login to the same account. Nothing changes in OneTouch.
      <UsedByJobs uses={({ input, connectionId }) => input.kind !== 'source' && connectionId === id} />
    </RemoveSaved>
  );
  return (
    <SavedCard
      {...{ id, name, test }}
      heading={<AccountBadge account={connection} size="lg" />}
      facts={[describe(connection)]}
      onEdit={practice ? undefined : onEdit}
      removal={practice ? <ResetPractice onReset={test.reset} /> : removal}
    >
      {test.error && (
        <AccountFailure error={test.error} connectionId={id} onRetry={() => test.mutate({ id })} />
      )}
      {test.data && <TestReport test={test.data} />}
    </SavedCard>
  );
}
