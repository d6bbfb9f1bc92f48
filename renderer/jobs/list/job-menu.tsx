import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import type { Job } from '../../../core/contract/jobs.ts';
import { useAction } from '../../engine/calls.ts';
import { Confirm } from '../../feedback/confirm.tsx';
import { announceFailure } from '../../feedback/failure.tsx';
import { useDialog } from '../../feedback/use-dialog.ts';
import { download } from '../../saving/download.ts';

export function JobMenu({ job: { id, name, input }, onLook }: { job: Job; onLook(): void }) {
  const file = useAction('jobs.exportFile', { onError: announceFailure });
  const remove = useAction('jobs.remove');
  const confirm = useDialog();
  return (
    <>
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label={`More for ${name}`}>
            <IconDots size={16} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {input.kind !== 'source' && <Menu.Item onClick={onLook}>Look at it first</Menu.Item>}
          <Menu.Item onClick={() => file.mutate({ id }, { onSuccess: download })}>
            Export as a job file
          </Menu.Item>
          <Menu.Item c="red" onClick={() => confirm.open(true)}>
            Remove…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {confirm.subject && (
        <Confirm
          title={`Remove ${name}?`}
          confirmLabel="Remove"
          action={remove}
          onConfirm={() => remove.mutate({ id })}
          onClose={confirm.close}
        >
          It will not run again. Its past runs stay in Runs, and nothing changes in OneTouch.
        </Confirm>
      )}
    </>
  );
}
