import { Text } from '@mantine/core';
import { type Channel, channelSecretWord } from '../../../core/contract/channels.ts';
import { listed } from '../../../core/contract/words.ts';
import { UsedByJobs } from '../../jobs/used-by-jobs.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { SavedCard, SavedSection } from '../saved-section.tsx';
import { CHANNEL_KINDS, ChannelForm } from './channel-form.tsx';

function factsOf({ way, secret }: Channel): string[] {
  const word = channelSecretWord(way);
  const secrets = {
    none: [],
    keychain: [`Its ${word} is in this computer’s keychain.`],
    untilClose: [`Its ${word} lasts until Muster closes.`],
    missing: [`Muster does not have its ${word}. Edit it, and give that again.`],
  };
  return [...(way.kind === 'email' ? [`To ${listed(way.to)}, through ${way.host}`] : []), ...secrets[secret]];
}

function ChannelCard({ channel, onEdit }: { channel: Channel; onEdit(): void }) {
  const { id, name, way } = channel;
  const test = useAction('channels.test');
  const remove = useAction('channels.remove');
  const removal = useDialog();
  return (
    <SavedCard
      name={name}
      kind={CHANNEL_KINDS[way.kind]}
      facts={factsOf(channel)}
      isTesting={test.isPending}
      onTest={() => test.mutate({ id })}
      onEdit={() => {
        test.reset();
        onEdit();
      }}
      onRemove={() => removal.open(true)}
    >
      <Failure error={test.error} />
      {test.data && (
        <Notice
          tone={test.data.ok ? 'success' : 'error'}
          title={test.data.ok ? 'Sent' : 'The message was not sent'}
        >
          {test.data.message}
        </Notice>
      )}
      {removal.subject && (
        <Confirm
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          action={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={removal.close}
        >
          Muster forgets this channel.
          <UsedByJobs
            uses={({ channelIds }) => channelIds.includes(id)}
            outcome="will no longer tell it anything"
          />
        </Confirm>
      )}
    </SavedCard>
  );
}

export function ChannelsSection() {
  const query = useCall('channels.list', {});
  const form = useDialog<string>();
  return (
    <SavedSection
      title="Channels"
      hint="Where jobs say that they need a person. Testing one sends a short message."
      addLabel="Add a channel"
      onAdd={() => form.open('new')}
    >
      <Loaded query={query}>
        {(channels) => (
          <>
            {channels.map((channel) => (
              <ChannelCard key={channel.id} channel={channel} onEdit={() => form.open(channel.id)} />
            ))}
            {channels.length === 0 && (
              <Text size="sm" c="dimmed">
                You have none yet. One can be email, or a channel in Teams or Slack.
              </Text>
            )}
            {form.subject && (
              <ChannelForm channel={channels.find(({ id }) => id === form.subject)} onClose={form.close} />
            )}
          </>
        )}
      </Loaded>
    </SavedSection>
  );
}
