import { Menu } from '@mantine/core';
import { AccountFailure } from '../connections/account/account-failure.tsx';
import { useAction, useCall } from '../shell/engine/calls.ts';
import { SaveMenu } from '../ui/buttons.tsx';
import { download } from '../ui/download.ts';
import { Failure } from '../ui/failure.tsx';

export function SaveTemplate() {
  const connections = useCall('connections.list', {});
  const template = useAction('imports.template');
  const save = (connectionId: string | null) => template.mutate({ connectionId }, { onSuccess: download });
  const lastAsked = template.variables?.connectionId ?? null;
  return (
    <>
      <SaveMenu
        label="Save a blank template"
        loading={template.isPending}
        title="A spreadsheet with the right headings, for HR to fill in."
      >
        <Menu.Label>Locations, positions and other lists go on a second sheet</Menu.Label>
        {connections.data?.map(({ id, name, practice }) => (
          <Menu.Item key={id} onClick={() => save(id)}>
            With the lists of {practice ? 'the practice account' : name}
          </Menu.Item>
        ))}
        <Menu.Item onClick={() => save(null)}>Without lists</Menu.Item>
      </SaveMenu>
      <Failure error={connections.error} onRetry={() => void connections.refetch()} />
      {template.error && (
        <AccountFailure error={template.error} connectionId={lastAsked} onRetry={() => save(lastAsked)} />
      )}
    </>
  );
}
