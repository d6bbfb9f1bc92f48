import { PasswordInput, Text } from '@mantine/core';
import { useState } from 'react';
import type { Connection } from '../../../core/contract/connections.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { RememberSecret, secretLabel, secretName } from './secret-fields.tsx';

interface SecretPromptProps {
  connection: Connection;
  /** Why Muster is asking. */
  reason: string;
  onUnlocked(): void;
  onClose(): void;
}

export function SecretPrompt({ connection, reason, onUnlocked, onClose }: SecretPromptProps) {
  const [secret, setSecret] = useState('');
  const [remember, setRemember] = useState(true);
  const unlock = useAction('connections.unlock', {
    onDone() {
      onClose();
      onUnlocked();
    },
  });

  return (
    <FormDialog
      title={`Sign in to ${connection.name}`}
      submitLabel="Sign in"
      action={unlock}
      isReady={secret !== ''}
      onSubmit={() => unlock.mutate({ id: connection.id, secret, remember })}
      onClose={onClose}
    >
      <Text size="sm">{reason}</Text>
      <PasswordInput
        data-autofocus
        label={secretLabel(connection)}
        description={connection.username && `For the OneTouch user ${connection.username}`}
        value={secret}
        onChange={(event) => setSecret(event.currentTarget.value)}
      />
      <RememberSecret name={secretName(connection)} checked={remember} onChange={setRemember} />
    </FormDialog>
  );
}
