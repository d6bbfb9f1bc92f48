import { Text } from '@mantine/core';
import { useCall } from '../../shell/engine/calls.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { SavedSection } from '../saved-section.tsx';
import { DestinationCard } from './destination-card.tsx';
import { DestinationForm } from './destination-form.tsx';

export function DestinationsSection() {
  const query = useCall('destinations.list', {});
  const form = useDialog<string>();
  return (
    <SavedSection
      title="Destinations"
      hint="Where jobs send their result files. Testing one writes a small file there, then deletes it."
      addLabel="Add a destination"
      onAdd={() => form.open('new')}
    >
      <Loaded query={query}>
        {(destinations) => (
          <>
            {destinations.map((destination) => (
              <DestinationCard
                key={destination.id}
                destination={destination}
                onEdit={() => form.open(destination.id)}
              />
            ))}
            {destinations.length === 0 && (
              <Text size="sm" c="dimmed">
                You have none yet. One can be a folder, Amazon S3, Google Cloud Storage, Azure Blob Storage,
                or an SFTP or FTPS server.
              </Text>
            )}
            {form.subject && (
              <DestinationForm
                destination={destinations.find(({ id }) => id === form.subject)}
                onClose={form.close}
              />
            )}
          </>
        )}
      </Loaded>
    </SavedSection>
  );
}
