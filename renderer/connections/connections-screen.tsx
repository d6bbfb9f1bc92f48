import { Stack } from '@mantine/core';
import { isEncrypted, SaveKeyDialog } from '../settings/save-key-dialog.tsx';
import { useCall } from '../shell/engine/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Screen, ScreenBody, SectionHeading } from '../ui/screen.tsx';
import { Hint } from '../ui/text.tsx';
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
              <SectionHeading
                title="OneTouch accounts"
                hint="Testing a login only reads. It changes nothing."
                addLabel="Add a OneTouch login"
                isMain
                onAdd={() => form.open('new')}
              />
              {connections.map((connection) => (
                <ConnectionCard
                  key={connection.id}
                  connection={connection}
                  onEdit={() => form.open(connection.id)}
                />
              ))}
              {connections.every(({ practice }) => practice) && (
                <Hint>You have no login of your own yet. Add one to import real carers.</Hint>
              )}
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
