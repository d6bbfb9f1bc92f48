import { Badge } from '@mantine/core';
import { type Destination, secretWordOf } from '../../../core/contract/destinations.ts';
import { UsedByJobs } from '../../jobs/used-by-jobs.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { RemoveSaved, SavedCard, SavedSection } from '../saved-section.tsx';
import { DestinationForm } from './destination-form.tsx';
import { describeDestination, KIND_NAMES } from './destination-wording.ts';
import { HostKeyQuestion } from './host-key-question.tsx';

function DestinationCard({ destination, onEdit }: { destination: Destination; onEdit(): void }) {
  const { id, name, place, hostKey } = destination;
  const test = useAction('destinations.test');
  const question = useDialog<string>();
  const report = test.data;
  const shownKey = report?.unconfirmedHostKey;
  const trust = hostKey
    ? `Host key ${hostKey}`
    : 'Nothing is sent until you test it and confirm its host key.';

  function onConfirmed() {
    question.close();
    test.mutate({ id });
  }

  const removal = (
    <RemoveSaved call="destinations.remove" saved={destination}>
      Muster forgets this destination{place.kind !== 'folder' && ` and its ${secretWordOf(place)}`}. Files
      that are there already stay.
      <UsedByJobs
        uses={({ failedFile, writtenFile }) =>
          [failedFile, writtenFile].some((target) => target?.destinationId === id)
        }
      />
    </RemoveSaved>
  );
  const heading = [
    name,
    <Badge key="kind" color="gray">
      {KIND_NAMES[place.kind]}
    </Badge>,
  ];
  const facts = [describeDestination(destination), ...(place.kind === 'sftp' ? [trust] : [])];
  return (
    <SavedCard {...{ id, name, heading, facts, test, onEdit, removal }}>
      <Failure error={test.error} />
      {shownKey && (
        <Notice
          tone={hostKey ? 'error' : 'warning'}
          title={hostKey ? 'The server’s host key has changed' : 'Muster has not met this server before'}
          actions={<SmallButton onClick={() => question.open(shownKey)}>Check the host key</SmallButton>}
        >
          {hostKey && 'Another computer may be posing as the server. '}The {secretWordOf(place)} was not used.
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
    </SavedCard>
  );
}

export function DestinationsSection() {
  return (
    <SavedSection
      title="Destinations"
      hint="Where jobs send their result files. Testing a destination writes a small file there, then deletes it."
      addLabel="Add a destination"
      query={useCall('destinations.list', {})}
      whenNone="You have none yet. A destination can be a folder, Amazon S3, Google Cloud Storage, Azure Blob Storage, or an SFTP or FTPS server."
      card={(destination, edit) => <DestinationCard destination={destination} onEdit={edit} />}
      form={(destination, close) => <DestinationForm destination={destination} onClose={close} />}
    />
  );
}
