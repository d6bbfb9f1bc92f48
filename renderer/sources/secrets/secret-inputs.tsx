import { PasswordInput } from '@mantine/core';
import { type Auth, SECRETS_OF, type SourceSecrets } from '../../../core/contract/connector.ts';
import { listed } from '../../../core/contract/words.ts';

const LABELS: Record<keyof SourceSecrets, string> = {
  username: 'Key or username',
  password: 'Password',
  token: 'Token',
  clientSecret: 'Client secret',
  refreshToken: 'Refresh token',
};

/** "token", "client secret". */
export function secretWords(type: Auth['type']): string {
  return listed(SECRETS_OF[type].needs.map((name) => LABELS[name].toLowerCase()));
}

interface SecretInputsProps {
  type: Auth['type'];
  typed: SourceSecrets;
  /** Whether the engine already has some that will serve. */
  stored?: boolean;
  onChange(typed: SourceSecrets): void;
}

/** The boxes are never given a value, so a secret is not written into the page and cannot be read back. */
export function SecretInputs({ type, typed, stored = false, onChange }: SecretInputsProps) {
  const { needs, may } = SECRETS_OF[type];
  const keepsStored = stored && !Object.values(typed).some(Boolean);
  return [...needs, ...may].map((name) => (
    <PasswordInput
      key={name}
      size="xs"
      data-autofocus
      label={LABELS[name]}
      description={may.includes(name) && 'Leave this empty if the API does not ask for one.'}
      placeholder={typed[name] || keepsStored ? 'Hidden. Type here to replace it' : undefined}
      // A pasted key often brings a space with it, but a password may really end in one.
      onChange={({ currentTarget: { value } }) =>
        onChange({ ...typed, [name]: name === 'password' ? value : value.trim() })
      }
    />
  ));
}
