import { Button } from '@mantine/core';
import { type Destination, secretWordOf } from '../../../core/contract/destinations.ts';
import { UsedByJobs } from '../../jobs/used-by-jobs.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { SavedCard } from '../saved-section.tsx';
import { describeDestination, KIND_NAMES } from './destination-wording.ts';
import { HostKeyQuestion } from './host-key-question.tsx';

export function DestinationCard({ destination, onEdit }: { destination: Destination; onEdit(): void }) {
  const { id, name, place, hostKey } = destination;
  const test = useAction('destinations.test');
  const remove = useAction('destinations.remove');
  const removal = useDialog();
  const question = useDialog<string>();
  const report = test.data;
  const shownKey = report?.unconfirmedHostKey;
  const trust = hostKey
    ? `Host key ${hostKey}`
    : 'Nothing is sent until you test it and confirm its host key.';

  function edit() {
    // A report on the old settings would pass for one on the new.
    test.reset();
    onEdit();
  }

  function onConfirmed() {
    question.close();
    test.mutate({ id });
  }

  return (
    <SavedCard
      name={name}
      kind={KIND_NAMES[place.kind]}
      facts={[describeDestination(destination), ...(place.kind === 'sftp' ? [trust] : [])]}
      isTesting={test.isPending}
      onTest={() => test.mutate({ id })}
      onEdit={edit}
      onRemove={() => removal.open(true)}
    >
      <Failure error={test.error} />
      {shownKey && (
        <Notice
          tone={hostKey ? 'error' : 'warning'}
          title={hostKey ? 'The server’s host key has changed' : 'Muster has not met this server before'}
          actions={
            <Button size="xs" variant="default" onClick={() => question.open(shownKey)}>
              Check the host key
            </Button>
          }
        >
          {hostKey && 'Another computer may be posing as it. '}The {secretWordOf(place)} was not used.
        </Notice>
      )}
      {report && !shownKey && (
        <Notice
          tone={report.ok ? 'success' : 'error'}
          title={report.ok ? 'This destination works' : 'Muster could not write there'}
        >
          {report.message}
        </Notice>
      )}
      {question.subject && (
        <HostKeyQuestion
          destination={destination}
          shown={question.subject}
          onConfirmed={onConfirmed}
          onClose={question.close}
        />
      )}
      {removal.subject && (
        <Confirm
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          action={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={removal.close}
        >
          Muster forgets this destination{place.kind !== 'folder' && ` and its ${secretWordOf(place)}`}. Files
          that are there already stay.
          <UsedByJobs
            uses={({ failedFile, writtenFile }) =>
              [failedFile, writtenFile].some((target) => target?.destinationId === id)
            }
          />
        </Confirm>
      )}
    </SavedCard>
  );
}
