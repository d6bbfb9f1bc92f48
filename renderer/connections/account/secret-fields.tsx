import { Checkbox } from '@mantine/core';
import type { ConnectionSettings } from '../../../core/contract/connections.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { Notice } from '../../ui/notice.tsx';

export function secretName({ signIn }: Pick<ConnectionSettings, 'signIn'>): string {
  return signIn === 'token' ? 'API token' : 'password';
}

export function secretLabel({ signIn }: Pick<ConnectionSettings, 'signIn'>): string {
  return signIn === 'token' ? 'API token' : 'Password';
}

interface RememberProps {
  name: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** Offers the keychain, or says that there is none. */
export function RememberSecret({ name, checked, onChange }: RememberProps) {
  const status = useCall('app.status', {}).data;
  if (!status) return null;
  if (!status.keychain) {
    return (
      <Notice tone="info">
        This computer has no keychain to keep the {name} safe, so it lasts only until Muster closes.
      </Notice>
    );
  }
  return (
    <Checkbox
      label={`Remember the ${name} in this computer’s keychain`}
      checked={checked}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
