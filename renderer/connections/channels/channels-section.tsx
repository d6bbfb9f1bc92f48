import { Badge } from '@mantine/core';
import { type Channel, channelSecretWord } from '../../../core/contract/channels.ts';
import { listed } from '../../../core/contract/words.ts';
import { UsedByJobs } from '../../jobs/used-by-jobs.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { Failure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { RemoveSaved, SavedCard, SavedSection } from '../saved-section.tsx';
import { CHANNEL_KINDS, ChannelForm } from './channel-form.tsx';

function factsOf({ way, secret }: Channel): string[] {
  const word = channelSecretWord(way);
  const secrets = {
    none: [],
    keychain: [`Its ${word} is in this computer’s keychain.`],
    untilClose: [`Its ${word} lasts until Muster closes.`],
    missing: [`Muster does not have this channel’s ${word}. Choose Edit to give it again.`],
  };
  return [...(way.kind === 'email' ? [`To ${listed(way.to)}, through ${way.host}`] : []), ...secrets[secret]];
}

function ChannelCard({ channel, onEdit }: { channel: Channel; onEdit(): void }) {
  const { id, name, way } = channel;
  const test = useAction('channels.test');
  const removal = (
    <RemoveSaved call="channels.remove" saved={channel}>
      Muster forgets this channel.
      <UsedByJobs
        uses={({ channelIds }) => channelIds.includes(id)}
        outcome="will no longer send it messages"
      />
    </RemoveSaved>
  );
  const heading = [
    name,
    <Badge key="kind" color="gray">
      {CHANNEL_KINDS[way.kind]}
    </Badge>,
  ];
  return (
    <SavedCard {...{ id, name, heading, test, onEdit, removal }} facts={factsOf(channel)}>
      <Failure error={test.error} />
      {test.data && (
        <Notice
          tone={test.data.ok ? 'success' : 'error'}
          title={test.data.ok ? 'Sent' : 'The message was not sent'}
        >
          {test.data.message}
        </Notice>
      )}
    </SavedCard>
  );
}

export function ChannelsSection() {
  return (
    <SavedSection
      title="Channels"
      hint="Where jobs say that they need a person. Testing a channel sends a short message."
      addLabel="Add a channel"
      query={useCall('channels.list', {})}
      whenNone="You have none yet. A channel can be email, Teams or Slack."
      card={(channel, edit) => <ChannelCard channel={channel} onEdit={edit} />}
      form={(channel, close) => <ChannelForm channel={channel} onClose={close} />}
    />
  );
}
