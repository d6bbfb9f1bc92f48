import { Button, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { SECRETS_OF, type SourceSecrets } from '../../../core/contract/connector.ts';
import type { Source } from '../../../core/contract/sources.ts';
import { RememberSecret } from '../../connections/account/secret-fields.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { DialogFooter } from '../../ui/dialog-footer.tsx';
import { Failure } from '../../ui/failure.tsx';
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
    <Modal opened title={`Sign in to ${connector.name}`} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ id, connector, secrets, remember }, { onSuccess });
        }}
      >
        <Stack>
          <Text size="sm">Muster needs the {secretWords(type)} to run this source.</Text>
          <SecretInputs type={type} typed={secrets} onChange={setSecrets} />
          <RememberSecret name={secretWords(type)} checked={remember} onChange={setRemember} />
          <Failure error={save.error} />
          <DialogFooter onCancel={onClose}>
            <Button
              type="submit"
              disabled={!SECRETS_OF[type].needs.every((name) => secrets[name])}
              loading={save.isPending}
            >
              Sign in and run
            </Button>
          </DialogFooter>
        </Stack>
      </form>
    </Modal>
  );
}
