import { NumberInput, PasswordInput, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import {
  type Channel,
  type ChannelWay,
  channelRecipientOf,
  channelSecretWord,
  channelWaySchema,
} from '../../../core/contract/channels.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { RememberSecret } from '../account/secret-fields.tsx';

type EmailWay = Extract<ChannelWay, { kind: 'email' }>;
interface Values extends Omit<EmailWay, 'kind' | 'to'> {
  name: string;
  kind: ChannelWay['kind'];
  to: string;
  secret: string;
  remember: boolean;
}

export const CHANNEL_KINDS = { email: 'Email', teams: 'Microsoft Teams', slack: 'Slack' };
const SECURITIES = { starttls: 'STARTTLS', tls: 'TLS', none: 'None' };
const USUAL_PORTS = { starttls: 587, tls: 465, none: 25 };
const WHERE_FROM = {
  teams:
    'In the Teams channel, choose Workflows, then the one that posts when a webhook request is received.',
  slack: 'In Slack, add an incoming webhook to the channel.',
};

const optionsOf = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

function wayOf(values: Values): ChannelWay {
  const { kind, host, port, security, username, from, to } = values;
  if (kind !== 'email') return { kind };
  const addresses = to.split(/[\s,;]+/).filter(Boolean);
  return {
    kind,
    host: host.trim(),
    port,
    security,
    username: username.trim(),
    from: from.trim(),
    to: addresses,
  };
}

export function ChannelForm({ channel, onClose }: { channel: Channel | undefined; onClose(): void }) {
  const save = useAction('channels.save');
  const email = channel?.way.kind === 'email' ? channel.way : undefined;
  const keepsSecret = (values: Values) =>
    channel !== undefined && channelRecipientOf(channel.way) === channelRecipientOf(wayOf(values));
  const form = useForm<Values>({
    initialValues: {
      ...{ host: '', port: USUAL_PORTS.starttls, security: 'starttls', username: '', from: '', ...email },
      name: channel?.name ?? '',
      kind: channel?.way.kind ?? 'email',
      to: email?.to.join(', ') ?? '',
      secret: '',
      remember: true,
    },
    validate: (values) => {
      const way = wayOf(values);
      const issues = channelWaySchema.safeParse(way).error?.issues ?? [];
      const lacksSecret = channelRecipientOf(way) && !values.secret && !keepsSecret(values);
      return {
        ...Object.fromEntries(issues.map(({ path, message }) => [path[0], message])),
        name: values.name.trim() ? null : 'Give it a name.',
        secret: lacksSecret ? `Give the ${channelSecretWord(way)}.` : null,
      };
    },
  });
  const { values } = form;
  const { name, kind, secret, remember } = values;
  const way = wayOf(values);
  const secretBox = {
    autoComplete: 'off',
    placeholder: keepsSecret(values) && channel?.secret !== 'missing' ? 'Leave empty to keep it' : undefined,
    ...form.getInputProps('secret'),
  };

  return (
    <FormDialog
      title={channel ? `Edit ${channel.name}` : 'Add a channel'}
      size={600}
      action={save}
      onSubmit={form.onSubmit(() =>
        save.mutate(
          { id: channel?.id, name, way, secret: secret || undefined, remember },
          { onSuccess: onClose },
        ),
      )}
      onClose={onClose}
    >
      <SimpleGrid cols={2}>
        <TextInput data-autofocus label="Name" maxLength={200} {...form.getInputProps('name')} />
        <Select
          label="Kind"
          data={optionsOf(CHANNEL_KINDS)}
          value={kind}
          // One kind's secret must not be used, unseen, for another.
          onChange={(next) =>
            next && next !== kind && form.setValues({ kind: next as Values['kind'], secret: '' })
          }
        />
      </SimpleGrid>
      {kind === 'email' ? (
        <SimpleGrid cols={2}>
          <TextInput label="To" placeholder="One address or several" {...form.getInputProps('to')} />
          <TextInput label="From" {...form.getInputProps('from')} />
          <TextInput
            label="Mail server"
            placeholder="smtp.example.org"
            description={
              /office365|outlook\.com/i.test(values.host) &&
              'Microsoft 365 usually refuses a password. A Teams channel is simpler.'
            }
            inputWrapperOrder={BELOW_THE_BOX}
            {...form.getInputProps('host')}
          />
          <SimpleGrid cols={2} spacing="xs">
            <Select
              label="Encryption"
              data={optionsOf(SECURITIES)}
              value={values.security}
              onChange={(next) => {
                const security = (next ?? values.security) as Values['security'];
                const isUsual = values.port === USUAL_PORTS[values.security];
                form.setValues({ security, port: isUsual ? USUAL_PORTS[security] : values.port });
              }}
            />
            <NumberInput label="Port" hideControls allowDecimal={false} {...form.getInputProps('port')} />
          </SimpleGrid>
          <TextInput label="Username" placeholder="None" {...form.getInputProps('username')} />
          {channelRecipientOf(way) && <PasswordInput label="Password" {...secretBox} />}
        </SimpleGrid>
      ) : (
        <PasswordInput label="Webhook address" description={WHERE_FROM[kind]} {...secretBox} />
      )}
      {channelRecipientOf(way) && (secret !== '' || !keepsSecret(values)) && (
        <RememberSecret
          name={channelSecretWord(way)}
          checked={remember}
          onChange={(checked) => form.setFieldValue('remember', checked)}
        />
      )}
    </FormDialog>
  );
}
