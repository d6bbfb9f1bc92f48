import { Button, Group, List, Stack, Text, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { isEncrypted, SaveKeyDialog } from '../settings/save-key-dialog.tsx';
import { useCall } from '../shell/engine/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';
import { Screen, ScreenBody } from '../ui/screen.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { ChannelsSection } from './channels/channels-section.tsx';
import { ConnectionCard } from './connection-card.tsx';
import { ConnectionForm } from './connection-form.tsx';
import { DestinationsSection } from './destinations/destinations-section.tsx';

export function ConnectionsScreen({ edit }: { edit: string | undefined }) {
  const query = useCall('connections.list', {});
  const form = useDialog(edit);
  const settings = useCall('settings.get', {}).data;
  const keyOffer = useDialog();

  function onAdded() {
    form.close();
    if (settings && isEncrypted(settings) && !settings.keySavedAt) keyOffer.open(true);
  }

  return (
    <Screen title="Connections">
      <ScreenBody>
        <Loaded query={query}>
          {(connections) => (
            <Stack gap="sm" maw={900}>
              <Group justify="space-between">
                <div>
                  <Title order={2}>OneTouch accounts</Title>
                  <Text size="sm" c="dimmed">
                    Testing a connection only reads. It changes nothing.
                  </Text>
                </div>
                <Button leftSection={<IconPlus size={16} aria-hidden />} onClick={() => form.open('new')}>
                  Add a OneTouch login
                </Button>
              </Group>
              {connections.map((connection) => (
                <ConnectionCard
                  key={connection.id}
                  connection={connection}
                  onEdit={() => form.open(connection.id)}
                />
              ))}
              {connections.every(({ practice }) => practice) && (
                <Text size="sm" c="dimmed">
                  You have no login of your own yet. Add one to import real carers.
                </Text>
              )}
              <Notice tone="info" title="Choosing a login">
                <List size="sm" spacing={2} mt={2}>
                  <List.Item>
                    Use a OneTouch user made for Muster alone, one for each computer. Each sign-in ends that
                    user’s previous one.
                  </List.Item>
                  <List.Item>
                    Use a password rather than an API token for anything over 15 minutes. Tokens run out, but
                    with a password Muster signs in again by itself.
                  </List.Item>
                </List>
              </Notice>
              <DestinationsSection />
              <ChannelsSection />
              {form.subject && (
                <ConnectionForm
                  connection={connections.find(({ id }) => id === form.subject)}
                  showAdvanced={form.subject === edit && edit !== 'new'}
                  onAdded={onAdded}
                  onClose={form.close}
                />
              )}
              {keyOffer.subject && <SaveKeyDialog onClose={keyOffer.close} />}
            </Stack>
          )}
        </Loaded>
      </ScreenBody>
    </Screen>
  );
}
