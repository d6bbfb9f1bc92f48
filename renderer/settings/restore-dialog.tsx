import { Button, Group, List, Modal, PasswordInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Restored } from '../../core/contract/safekeeping.ts';
import { listed } from '../../core/contract/words.ts';
import { SecretPrompt } from '../connections/account/secret-prompt.tsx';
import { ask, useAction, useCall } from '../shell/engine/calls.ts';
import { DialogFooter } from '../ui/dialog-footer.tsx';
import { Failure } from '../ui/failure.tsx';
import { Notice } from '../ui/notice.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';
import { moment } from '../ui/wording/times.ts';

const NOT_IN_FILE = 'The hand-over file has no passwords, so enter the OneTouch password again.';
const REFUSED =
  'Muster could not sign in with that password. Type it again, or correct it later in Connections.';

/** Asks for the password of each login that this computer lacks, one after another, and tries each password. */
function Passwords() {
  const [skipped, setSkipped] = useState<string[]>([]);
  const test = useAction('connections.test');
  const refusedId = test.data?.signedIn === false && test.variables?.id;
  const lacking = useCall('connections.list', {}).data?.find(
    ({ id, secret }) => (secret === 'missing' || id === refusedId) && !skipped.includes(id),
  );
  function tryPassword(id: string) {
    setSkipped(skipped.filter((one) => one !== id));
    test.mutate({ id });
  }
  return (
    <>
      <Failure error={test.error} />
      {lacking && !test.isPending && (
        <SecretPrompt
          key={lacking.id}
          connection={lacking}
          reason={lacking.id === refusedId ? REFUSED : NOT_IN_FILE}
          onUnlocked={() => tryPassword(lacking.id)}
          onClose={() => setSkipped([...skipped, lacking.id])}
        />
      )}
    </>
  );
}

function Outcome({ done, keptIn, pausedJobs, endedRuns, notes, ...restored }: Restored & { done: string }) {
  const toGiveAgain = useCall('settings.toGiveAgain', {}).data ?? restored.toGiveAgain;
  return (
    <>
      <Text>
        {done} {keptIn && `The old data is in ${keptIn}.`}
      </Text>
      {notes.length > 0 && <Notice tone="warning">{notes.join(' ')}</Notice>}
      {toGiveAgain.length > 0 && (
        <Notice tone="warning" title="Set these up again on this computer">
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
          Resume {listed(pausedJobs.map((name) => `“${name}”`))} on Home, once no other computer is running
          them.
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
    hint: 'The key of the computer that made the backup. You can try without it: Muster says if it needs the key.',
    button: 'Restore',
    done: () => 'The backup has been restored.',
  },
  takeOver: {
    title: 'Take over from another computer',
    file: 'Hand-over file',
    secret: 'Code',
    hint: 'The other computer showed this code when it saved the file.',
    button: 'Take over',
    done: (at: string) =>
      `Muster now has the other computer’s jobs and history, as they were on ${moment(at)}.`,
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
            <Outcome {...restore.data} done={words.done(restore.data.madeAt)} />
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
