import { Group, Select, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCall } from '../../shell/engine/calls.ts';
import { Choice } from '../../ui/choice.tsx';
import { Failure } from '../../ui/failure.tsx';
import type { AuthValues } from '../form/source-values.ts';
import { type Part, useFields } from './fields.ts';
import { Fold } from './fold.tsx';
import { PairList } from './pair-list.tsx';

const TYPES: Record<AuthValues['type'], string> = {
  bearer: 'Bearer token',
  header: 'Key or token in a header',
  query: 'Key in the address',
  basic: 'Basic: a key, or a username and password',
  oauthClientCredentials: 'OAuth: client credentials',
  oauthRefreshToken: 'OAuth: refresh token',
  oneTouch: 'One of my OneTouch logins',
  none: 'None',
};

function ConnectionField(part: Part<AuthValues>) {
  const { set, errorAt } = useFields(part);
  const connections = useCall('connections.list', {});
  return (
    <>
      <Select
        size="xs"
        label="OneTouch connection"
        description="A source only reads OneTouch. It changes nothing there."
        placeholder={connections.isPending ? 'Loading…' : 'Choose one'}
        data={[...new Set(connections.data?.map(({ name }) => name))]}
        value={part.value.connection || null}
        error={errorAt('connection')}
        onChange={(connection) => set({ connection: connection ?? '' })}
      />
      <Failure error={connections.error} onRetry={() => void connections.refetch()} />
    </>
  );
}

export function SignInFields({ secrets, ...whole }: Part<AuthValues> & { secrets: ReactNode }) {
  const { text, field, part, countUnder } = useFields(whole);
  const { type, scope } = whole.value;
  const isOAuth = type === 'oauthClientCredentials' || type === 'oauthRefreshToken';
  return (
    <>
      <Choice label="Sign-in" labels={TYPES} {...field('type')} />
      {type === 'oneTouch' && <ConnectionField {...whole} />}
      {type === 'header' && (
        <Group gap={6} align="flex-start" grow>
          <TextInput label="Header name" placeholder="X-API-KEY" {...text('header')} />
          <TextInput label="Word before the token" placeholder="None" {...text('prefix')} />
        </Group>
      )}
      {type === 'query' && <TextInput label="Parameter name" placeholder="api_key" {...text('parameter')} />}
      {isOAuth && (
        <>
          <TextInput label="Token URL" placeholder="https://" {...text('tokenUrl')} />
          <TextInput label="Client ID" {...text('clientId')} />
        </>
      )}
      {secrets}
      {type === 'basic' && (
        <TextInput
          label="Stand-in password"
          description="Some APIs want a letter, such as x, with a key that is used alone. It is not a secret."
          maxLength={3}
          {...text('keyPassword')}
        />
      )}
      {isOAuth && (
        <Fold
          title="More OAuth settings"
          summary={scope}
          problems={countUnder('scope') + countUnder('extraFields') + countUnder('tokenSelector')}
        >
          <TextInput label="Scope" {...text('scope')} />
          <Group gap={6} align="flex-start" grow>
            <Choice
              label="Send the ID and secret"
              labels={{ body: 'In the body', basic: 'As Basic sign-in' }}
              {...field('credentialsIn')}
            />
            <Choice
              label="Send the body as"
              labels={{ form: 'A form', json: 'JSON' }}
              {...field('bodyFormat')}
            />
          </Group>
          <TextInput label="Where the token is in the reply" {...text('tokenSelector')} />
          <PairList noun="Extra field" description="Sent when asking for a token." {...part('extraFields')} />
        </Fold>
      )}
    </>
  );
}
