import { Button, Code, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useAction, useCall } from '../shell/engine/calls.ts';
import { Confirm } from '../ui/confirm.tsx';
import { DialogFooter } from '../ui/dialog-footer.tsx';
import { Failure } from '../ui/failure.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { moment } from '../ui/wording/times.ts';
import { RestoreDialog } from './restore-dialog.tsx';

function HandOverDialog({ onClose }: { onClose(): void }) {
  const [folder, setFolder] = useState('');
  const handOver = useAction('settings.handOver');
  const { data } = handOver;
  return (
    <Modal
      opened
      size={560}
      closeOnClickOutside={false}
      title="Hand over to another computer"
      onClose={onClose}
    >
      <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
        {data ? (
          <>
            <Text>Give your deputy this file:</Text>
            <Text fw={600}>{data.path}</Text>
            <Text>Tell them this code. It is not shown again.</Text>
            <Code fz="xl" ta="center" p="sm">
              {data.code}
            </Code>
            <Text>
              They press “Take over…” in their Muster’s Settings. When you are back, they hand over to you in
              the same way.
            </Text>
            <Button ml="auto" onClick={onClose}>
              Done
            </Button>
          </>
        ) : (
          <>
            <Text>
              Muster saves your jobs, corrections, answers and history in one file, and pauses the jobs here.
            </Text>
            <PathChooser kind="folder" label="Folder to save it in" value={folder} onChange={setFolder} />
            <Failure error={handOver.error} />
            <DialogFooter onCancel={onClose}>
              <Button
                disabled={folder === ''}
                loading={handOver.isPending}
                onClick={() => handOver.mutate({ folder })}
              >
                Hand over
              </Button>
            </DialogFooter>
          </>
        )}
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
          ? `This computer was handed over on ${moment(handedOverAt)}. To have the work back, take over from the other computer.`
          : 'One computer looks after an account at a time. Before a holiday, hand over to your deputy’s.'}
      </Text>
      <Group gap="xs">
        <Button variant="default" onClick={() => dialog.open(handedOverAt ? 'cancel' : 'handOver')}>
          {handedOverAt ? 'Cancel the hand-over…' : 'Hand over…'}
        </Button>
        <Button variant="default" onClick={() => dialog.open('takeOver')}>
          Take over…
        </Button>
      </Group>
      {dialog.subject === 'handOver' && <HandOverDialog onClose={dialog.close} />}
      {dialog.subject === 'takeOver' && <RestoreDialog isTakeOver onClose={dialog.close} />}
      {dialog.subject === 'cancel' && (
        <Confirm
          title="Cancel the hand-over?"
          confirmLabel="Cancel the hand-over"
          action={cancel}
          onConfirm={() => cancel.mutate({}, { onSuccess: dialog.close })}
          onClose={dialog.close}
        >
          Do this only if nobody has taken over. This computer’s jobs start again, and it will not know of
          anything that the other computer has sent.
        </Confirm>
      )}
    </>
  );
}
