import { Button, Group, List, Modal, PasswordInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { describeLoginSecret } from '../../core/contract/connections.ts';
import type { Restored } from '../../core/contract/safekeeping.ts';
import { listed } from '../../core/contract/words.ts';
import { SecretPrompt } from '../connections/account/secret-prompt.tsx';
import { ask, useAction, useCall } from '../shell/engine/calls.ts';
import { DialogFooter } from '../ui/dialog-footer.tsx';
import { Failure } from '../ui/failure.tsx';
import { Notice } from '../ui/notice.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';
import { moment } from '../ui/wording/times.ts';

/** Asks for the password of each login that this computer lacks, one after another. */
function Passwords() {
  const [skipped, setSkipped] = useState<string[]>([]);
  const lacking = useCall('connections.list', {}).data?.find(
    ({ id, secret }) => secret === 'missing' && !skipped.includes(id),
  );
  const test = useAction('connections.test');
  return (
    <>
      <Failure error={test.error} />
      {test.data?.signedIn === false && (
        <Notice tone="error">
          Muster could not sign in with that password. Correct it under Connections.
        </Notice>
      )}
      {lacking && (
        <SecretPrompt
          key={lacking.id}
          connection={lacking}
          reason="Passwords are never in the file, so this computer needs its own."
          onUnlocked={() => test.mutate({ id: lacking.id })}
          onClose={() => setSkipped([...skipped, lacking.id])}
        />
      )}
    </>
  );
}

function Outcome({ madeAt, keptIn, pausedJobs, endedRuns, notes, ...restored }: Restored) {
  const given = useCall('connections.list', {}).data?.filter(({ secret }) => secret !== 'missing');
  const toGiveAgain = restored.toGiveAgain.filter((line) => !given?.map(describeLoginSecret).includes(line));
  return (
    <>
      <Text>
        Muster now has everything as it was on {moment(madeAt)}. {keptIn && `The old data is in ${keptIn}.`}
      </Text>
      {notes.length > 0 && <Notice tone="warning">{notes.join(' ')}</Notice>}
      {toGiveAgain.length > 0 && (
        <Notice tone="warning" title="Still to do">
          <List size="sm">
            {toGiveAgain.map((line) => (
              <List.Item key={line}>{line}</List.Item>
            ))}
          </List>
        </Notice>
      )}
      {endedRuns.length > 0 && (
        <Notice tone="warning" title="Unfinished runs were ended">
          Their carers may have changed since. Import the latest version of {listed([...new Set(endedRuns)])}{' '}
          to send what is left.
        </Notice>
      )}
      {pausedJobs.length > 0 && (
        <Notice tone="info" title="Schedules are paused">
          Resume {listed(pausedJobs.map((name) => `“${name}”`))} from the ⋯ menu on Home, once no other
          computer is running them.
        </Notice>
      )}
    </>
  );
}

const WORDING = {
  restore: {
    title: 'Restore a backup',
    file: 'Backup file',
    secret: 'Recovery key',
    hint: 'The key of the computer that made the backup. Leave this empty if the backup was made here.',
    button: 'Restore',
  },
  takeOver: {
    title: 'Take over from another computer',
    file: 'Hand-over file',
    secret: 'Code',
    hint: 'The other computer showed this code when it saved the file.',
    button: 'Take over',
  },
};

interface RestoreDialogProps {
  isTakeOver?: boolean;
  /** The folder of older data to restore, in place of a file. */
  setAside?: string;
  onClose(): void;
}

export function RestoreDialog({ isTakeOver, setAside = '', onClose }: RestoreDialogProps) {
  const words = WORDING[isTakeOver ? 'takeOver' : 'restore'];
  const [path, setPath] = useState(setAside);
  const [secret, setSecret] = useState('');
  const restore = useMutation({
    mutationFn: () =>
      isTakeOver
        ? ask('folder.takeOver', { path, code: secret })
        : ask('folder.restore', { path, recoveryKey: secret.trim() || undefined }),
  });
  // Nothing on any screen is about the same data any more.
  const close = restore.data ? () => window.location.reload() : restore.isPending ? () => {} : onClose;
  return (
    <Modal opened size={600} closeOnClickOutside={false} title={words.title} onClose={close}>
      <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
        {restore.data ? (
          <>
            <Outcome {...restore.data} />
            {isTakeOver && <Passwords />}
            <Group justify="flex-end">
              <Button onClick={close}>Done</Button>
            </Group>
          </>
        ) : (
          <>
            <Text>
              Muster checks the file, then replaces this computer’s jobs and history with the file’s. The old
              data is kept in a folder of its own. Nothing changes in OneTouch.
            </Text>
            {setAside ? (
              <Text size="sm">{setAside}</Text>
            ) : (
              <PathChooser kind="backup" label={words.file} value={path} onChange={setPath} />
            )}
            <PasswordInput
              label={words.secret}
              description={words.hint}
              autoComplete="off"
              value={secret}
              onChange={(event) => setSecret(event.currentTarget.value)}
            />
            <Failure error={restore.error} />
            <DialogFooter cautious onCancel={close}>
              <Button
                color="orange"
                disabled={path === ''}
                loading={restore.isPending}
                onClick={() => restore.mutate()}
              >
                {words.button}
              </Button>
            </DialogFooter>
          </>
        )}
      </Stack>
    </Modal>
  );
}
