import { Text } from '@mantine/core';
import { useState } from 'react';
import { SECRETS_OF, type SourceSecrets } from '../../../core/contract/connector.ts';
import type { Source } from '../../../core/contract/sources.ts';
import { RememberSecret } from '../../connections/account/secret-fields.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { SecretInputs, secretWords } from './secret-inputs.tsx';

interface SecretsPromptProps {
  source: Source;
  onSaved(): void;
  onClose(): void;
}

export function SecretsPrompt({ source: { id, connector }, onSaved, onClose }: SecretsPromptProps) {
  const [secrets, setSecrets] = useState<SourceSecrets>({});
  const [remember, setRemember] = useState(true);
  const save = useAction('sources.save');
  const { type } = connector.auth;

  function onSuccess() {
    onClose();
    onSaved();
  }

  return (
    <FormDialog
      title={`Sign in to ${connector.name}`}
      submitLabel="Sign in and run"
      action={save}
      isReady={SECRETS_OF[type].needs.every((name) => secrets[name])}
      onSubmit={() => save.mutate({ id, connector, secrets, remember }, { onSuccess })}
      onClose={onClose}
    >
      <Text size="sm">Muster needs the {secretWords(type)} to run this source.</Text>
      <SecretInputs type={type} typed={secrets} onChange={setSecrets} />
      <RememberSecret name={secretWords(type)} checked={remember} onChange={setRemember} />
    </FormDialog>
  );
}
