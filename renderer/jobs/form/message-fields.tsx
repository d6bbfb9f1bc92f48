import { Checkbox, Group } from '@mantine/core';
import { useCall } from '../../shell/engine/calls.ts';
import { Hint } from '../../ui/text.tsx';
import type { JobFieldsProps } from './job-values.ts';

export function MessageFields({ values: { channelIds, tellsEveryRun }, onChange }: JobFieldsProps) {
  const channels = useCall('channels.list', {}).data;
  if (channels?.length === 0) {
    return (
      <Hint>
        To tell somebody by email, Teams or Slack when this job needs a person, add a channel in Connections.
      </Hint>
    );
  }
  const chosen = channelIds.filter((id) => channels?.some((channel) => channel.id === id));
  return (
    <>
      <Checkbox.Group
        label="Who to tell when the job needs a person, and when it works again"
        description="A message has the job, the cause and the counts, and no carer’s details."
        value={chosen}
        onChange={(ids) => onChange({ channelIds: ids })}
      >
        <Group mt={6}>
          {channels?.map(({ id, name }) => (
            <Checkbox key={id} value={id} label={name} />
          ))}
        </Group>
      </Checkbox.Group>
      {chosen.length > 0 && (
        <Checkbox
          label="Tell them after every run, too"
          checked={tellsEveryRun}
          onChange={(event) => onChange({ tellsEveryRun: event.currentTarget.checked })}
        />
      )}
    </>
  );
}
