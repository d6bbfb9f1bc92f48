import { Button, Code, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useAction, useCall } from '../shell/engine/calls.ts';
import { PlainButton } from '../ui/buttons.tsx';
import { Confirm, FormDialog } from '../ui/form-dialog.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { moment } from '../ui/wording/times.ts';
import { RestoreDialog } from './restore-dialog.tsx';

function HandOverDialog({ onClose }: { onClose(): void }) {
  const [folder, setFolder] = useState('');
  const handOver = useAction('settings.handOver');
  const { data } = handOver;
  const title = 'Hand over to another computer';
  if (!data)
    return (
      <FormDialog
        size={560}
        title={title}
        submitLabel="Hand over"
        action={handOver}
        isReady={folder !== ''}
        onSubmit={() => handOver.mutate({ folder })}
        onClose={onClose}
      >
        Muster saves your jobs, corrections, answers and history in one file, and pauses the jobs here.
        <PathChooser kind="folder" label="Folder to save it in" value={folder} onChange={setFolder} />
      </FormDialog>
    );
  return (
    <Modal opened size={560} closeOnClickOutside={false} title={title} onClose={onClose}>
      <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
        Give your deputy this file:
        <Text fw={600}>{data.path}</Text>
        Tell them this code. It is not shown again.
        <Code fz="xl" ta="center" p="sm">
          {data.code}
        </Code>
        They press “Take over…” in their Muster’s Settings. When you are back, they hand over to you in the
        same way.
        <Button ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Modal>
  );
}

export function HandingOver() {
  const handedOverAt = useCall('app.status', {}).data?.handedOverAt;
  const cancel = useAction('settings.cancelHandOver');
  const dialog = useDialog<'handOver' | 'takeOver' | 'cancel'>();
  return (
    <>
      <Text size="sm">
        {handedOverAt
          ? `This computer was handed over on ${moment(handedOverAt)}. When you are back, your deputy presses “Hand over…”, and you press “Take over…” here.`
          : 'One computer looks after an account at a time. Before a holiday, hand over to your deputy’s computer.'}
      </Text>
      <Group gap="xs">
        <PlainButton onClick={() => dialog.open(handedOverAt ? 'cancel' : 'handOver')}>
          {handedOverAt ? 'Cancel the hand-over…' : 'Hand over…'}
        </PlainButton>
        <PlainButton onClick={() => dialog.open('takeOver')}>Take over…</PlainButton>
      </Group>
      {dialog.subject === 'handOver' && <HandOverDialog onClose={dialog.close} />}
      {dialog.subject === 'takeOver' && <RestoreDialog isTakeOver onClose={dialog.close} />}
      {dialog.subject === 'cancel' && (
        <Confirm
          title="Cancel the hand-over?"
          submitLabel="Take the work back"
          cancelLabel="Keep it handed over"
          action={cancel}
          onSubmit={() => cancel.mutate({}, { onSuccess: dialog.close })}
          onClose={dialog.close}
        >
          Do this only if nobody has taken over. This computer’s jobs start again, and it will not know of
          anything that the other computer has sent. Delete the hand-over file, so that nobody takes over from
          it later.
        </Confirm>
      )}
    </>
  );
}
