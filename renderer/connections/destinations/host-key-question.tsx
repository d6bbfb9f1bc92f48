import { Checkbox, Code, Text } from '@mantine/core';
import { useState } from 'react';
import type { Destination } from '../../../core/contract/destinations.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';

interface HostKeyQuestionProps {
  destination: Destination;
  /** The fingerprint that the server has just shown. */
  shown: string;
  onConfirmed(): void;
  onClose(): void;
}

function Fingerprint({ label, children }: { label: string; children: string }) {
  return (
    <div>
      <Text size="sm" fw={550} mb={4}>
        {label}
      </Text>
      <Code block>{children}</Code>
    </div>
  );
}

/** Asks whether an SFTP server is the right one. Enter alone cancels. */
export function HostKeyQuestion({ destination, shown, onConfirmed, onClose }: HostKeyQuestionProps) {
  const confirm = useAction('destinations.confirmHostKey');
  // Confirming changes the destination's key while this is still on screen.
  const [before] = useState(destination.hostKey);
  const [hasAsked, setHasAsked] = useState(false);
  return (
    <FormDialog
      size={560}
      title={before ? 'The server’s host key has changed' : 'Is this the right server?'}
      submitLabel={before ? 'Trust the new key' : 'It matches'}
      color={before ? 'red' : undefined}
      cautious
      action={confirm}
      isReady={!before || hasAsked}
      onSubmit={() => confirm.mutate({ id: destination.id, hostKey: shown }, { onSuccess: onConfirmed })}
      onClose={onClose}
    >
      {before ? (
        <Notice tone="error" title={`Another computer may be posing as ${destination.name}`}>
          Nothing has been sent. The server may only have been rebuilt, so ring whoever runs it, on a number
          that you already know, and check the new fingerprint. If you trust the new key, Muster sends this
          server your login and carers’ details.
        </Notice>
      ) : (
        <Text>
          A server proves who it is with its host key. Check this fingerprint against the one from whoever
          runs {destination.name}. From then on, Muster sends only to a server with this key.
        </Text>
      )}
      {before && <Fingerprint label="The fingerprint that you confirmed">{before}</Fingerprint>}
      <Fingerprint label={before ? 'The fingerprint now' : 'Fingerprint'}>{shown}</Fingerprint>
      {before && (
        <Checkbox
          label="Whoever runs the server has confirmed the new fingerprint"
          checked={hasAsked}
          onChange={(event) => setHasAsked(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  );
}
