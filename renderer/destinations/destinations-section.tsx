import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useCall } from '../engine/calls.ts';
import { Loaded } from '../feedback/loaded.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import { DestinationCard } from './destination-card.tsx';
import { DestinationForm } from './destination-form.tsx';

export function DestinationsSection() {
  const query = useCall('destinations.list', {});
  const form = useDialog<string>();
  return (
    <Stack gap="sm" mt="lg">
      <Group justify="space-between">
        <div>
          <Title order={2}>Destinations</Title>
          <Text size="sm" c="dimmed">
            Where jobs send their result files. Testing one writes a small file there, then deletes it.
          </Text>
        </div>
        <Button
          variant="default"
          leftSection={<IconPlus size={16} aria-hidden />}
          onClick={() => form.open('new')}
        >
          Add a destination
        </Button>
      </Group>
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
    </Stack>
  );
}
