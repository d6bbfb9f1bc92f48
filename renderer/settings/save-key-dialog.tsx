import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Safekeeping } from '../../core/contract/safekeeping.ts';
import { useAction } from '../shell/engine/calls.ts';
import { PlainButton } from '../ui/buttons.tsx';
import { Failure } from '../ui/failure.tsx';
import { Notice } from '../ui/notice.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';

export function isEncrypted({ encryption }: Safekeeping): boolean {
  return encryption === 'keychain' || encryption === 'given';
}

export function SaveKeyDialog({ onClose }: { onClose(): void }) {
  const [folder, setFolder] = useState('');
  const save = useAction('settings.saveKey');
  return (
    <Modal opened size={560} title="Save the recovery key" onClose={onClose}>
      <Stack gap="sm">
        <Text>
          Muster encrypts what it keeps about your carers. If this computer or its keychain is lost, only the
          recovery key can open Muster’s data or a backup.
        </Text>
        {save.data ? (
          <Notice tone="success" title="Saved">
            <span style={{ overflowWrap: 'anywhere' }}>{save.data}</span>
            <Text inherit mt={4}>
              Keep it away from this computer and its backups: on a memory stick, on paper or in a password
              manager.
            </Text>
          </Notice>
        ) : (
          <PathChooser
            kind="folder"
            label="Folder to save it in"
            description="A memory stick is a good place."
            value={folder}
            onChange={setFolder}
          />
        )}
        <Failure error={save.error} />
        <Group justify="flex-end" gap="xs">
          <PlainButton onClick={onClose}>{save.data ? 'Close' : 'Not now'}</PlainButton>
          {!save.data && (
            <Button disabled={folder === ''} loading={save.isPending} onClick={() => save.mutate({ folder })}>
              Save the key
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
