import { Menu } from '@mantine/core';
import type { Job } from '../../../core/contract/jobs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { useDownload } from '../../ui/download.ts';
import { Confirm } from '../../ui/form-dialog.tsx';
import { MoreMenu } from '../../ui/more-menu.tsx';
import { useDialog } from '../../ui/use-dialog.ts';

interface JobMenuProps {
  job: Job;
  onLook(): void;
  onPause(): void;
}

export function JobMenu({ job: { id, name, input, isPaused }, onLook, onPause }: JobMenuProps) {
  const file = useDownload('jobs.exportFile');
  const remove = useAction('jobs.remove');
  const confirm = useDialog();
  return (
    <>
      <MoreMenu name={name} onRemove={() => confirm.open(true)}>
        {input.kind !== 'source' && input.kind !== 'dropped' && (
          <Menu.Item onClick={onLook}>See its rows, without sending</Menu.Item>
        )}
        {!isPaused && <Menu.Item onClick={onPause}>Pause</Menu.Item>}
        <Menu.Item onClick={() => file.mutate({ id })}>Export as a job file</Menu.Item>
      </MoreMenu>
      {confirm.subject && (
        <Confirm
          title={`Remove ${name}?`}
          submitLabel="Remove"
          action={remove}
          onSubmit={() => remove.mutate({ id })}
          onClose={confirm.close}
        >
          Muster forgets how this job’s files are read, and the job will not run again. Its past runs stay in
          Runs, and nothing changes in OneTouch.
        </Confirm>
      )}
    </>
  );
}
