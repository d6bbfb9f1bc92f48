import { Group, PasswordInput, Radio, Select, SimpleGrid, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import {
  type Connection,
  type ConnectionSettings,
  DEFAULT_BASE_URL,
} from '../../core/contract/connections.ts';
import { useAction } from '../shell/engine/calls.ts';
import { Advanced } from '../ui/advanced.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { RememberSecret, secretLabel, secretName } from './account/secret-fields.tsx';
import { RouteFields } from './route-fields.tsx';

type Values = ConnectionSettings & { secret: string; remember: boolean };

const NEW_LOGIN: ConnectionSettings = {
  name: '',
  baseUrl: DEFAULT_BASE_URL,
  signIn: 'password',
  username: '',
  key: 'unsure',
  routes: {},
};

const KEYS = [
  { value: 'unsure', label: 'Not sure' },
  { value: 'master', label: 'Master key, for every location' },
  { value: 'restricted', label: 'Restricted key' },
];

function initialValues(connection: Connection | undefined): Values {
  const { name, baseUrl, signIn, username, key, routes } = connection ?? NEW_LOGIN;
  const remember = connection?.secret !== 'untilClose';
  return { name, baseUrl, signIn, username, key, routes, secret: '', remember };
}

/** The engine drops a stored secret rather than send it to another address or user. */
function keepsSecret(connection: Connection | undefined, values: Values): boolean {
  if (!connection || connection.secret === 'missing') return false;
  return (['baseUrl', 'username', 'signIn'] as const).every(
    (setting) => connection[setting] === values[setting],
  );
}

interface ConnectionFormProps {
  connection: Connection | undefined;
  showAdvanced: boolean;
  onAdded(): void;
  onClose(): void;
}

export function ConnectionForm({ connection, showAdvanced, onAdded, onClose }: ConnectionFormProps) {
  const save = useAction('connections.save');
  const form = useForm<Values>({
    initialValues: initialValues(connection),
    validate: {
      name: isNotEmpty('Give this login a name.'),
      username: (username, { signIn }) =>
        signIn === 'password' && username.trim() === '' ? 'Enter the username.' : null,
      secret: (secret, values) => (!connection && secret === '' ? `Enter the ${secretName(values)}.` : null),
    },
  });
  const { values } = form;

  function submit({ secret, username, ...rest }: Values) {
    save.mutate(
      {
        ...rest,
        id: connection?.id,
        username: rest.signIn === 'token' ? '' : username,
        secret: secret || undefined,
      },
      { onSuccess: connection ? onClose : onAdded },
    );
  }

  return (
    <FormDialog
      title={connection ? `Edit ${connection.name}` : 'Add a OneTouch login'}
      size={600}
      action={save}
      onSubmit={form.onSubmit(submit)}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label="Name"
        description="What Muster calls this account, such as your agency’s name."
        maxLength={200}
        {...form.getInputProps('name')}
      />
      <Radio.Group
        label="Sign in with"
        description="Use a OneTouch user that is only for Muster on this computer, because signing in here signs that user out everywhere else."
        {...form.getInputProps('signIn')}
      >
        <Group mt={4}>
          <Radio value="password" label="A username and password" />
          <Radio value="token" label="An API token (lasts about 15 minutes)" />
        </Group>
      </Radio.Group>
      <SimpleGrid cols={values.signIn === 'password' ? 2 : 1}>
        {values.signIn === 'password' && (
          <TextInput label="Username" autoComplete="off" {...form.getInputProps('username')} />
        )}
        <PasswordInput
          label={secretLabel(values)}
          autoComplete="off"
          placeholder={keepsSecret(connection, values) ? 'Leave blank to keep it' : undefined}
          {...form.getInputProps('secret')}
        />
      </SimpleGrid>
      <RememberSecret
        name={secretName(values)}
        checked={values.remember}
        onChange={(remember) => form.setFieldValue('remember', remember)}
      />
      <Select
        label="Kind of key"
        description="With a master key, every carer needs a location or a branch."
        data={KEYS}
        {...form.getInputProps('key')}
      />
      <Advanced open={showAdvanced}>
        <TextInput
          label="Base URL"
          description="Change this only if OneTouch gave you another address."
          mb="sm"
          {...form.getInputProps('baseUrl')}
        />
        <RouteFields routes={values.routes} onChange={(routes) => form.setFieldValue('routes', routes)} />
      </Advanced>
    </FormDialog>
  );
}
