import { Button, Modal, PasswordInput, Stack, Text } from '@mantine/core';
import { type SyntheticEvent, useEffect, useState } from 'react';
import { refuse } from '../../core/contract/result.ts';
import { problemOf } from '../shell/engine/calls.ts';
import { DialogFooter } from '../ui/dialog-footer.tsx';

interface Request {
  fileName: string;
  /** Why the last password would not do. */
  error?: string;
  answer(password: string | null): void;
}

let show: (request: Request) => void = ({ answer }) => answer(null);

/** Opens a file, and asks for its password for as long as the engine wants one. */
export async function withPassword<T>(
  fileName: string,
  open: (password?: string) => Promise<T>,
  password?: string,
): Promise<T> {
  try {
    return await open(password);
  } catch (failure) {
    const { code, message } = problemOf(failure as Error);
    if (code !== 'needsPassword') throw failure;
    const next = await new Promise<string | null>((answer) =>
      show({ fileName, error: password && message, answer }),
    );
    return withPassword(fileName, open, next ?? refuse('cancelled', 'The workbook was not opened.'));
  }
}

/** The one dialog in which `withPassword` asks. */
export function WorkbookPassword() {
  const [request, setRequest] = useState<Request | null>(null);
  const [password, setPassword] = useState('');
  useEffect(() => {
    show = setRequest;
  }, []);
  if (!request) return null;

  function end(answer: string | null, event?: SyntheticEvent) {
    event?.preventDefault();
    request?.answer(answer);
    setRequest(null);
    setPassword('');
  }
  return (
    <Modal opened title="This workbook has a password" onClose={() => end(null)}>
      <Stack component="form" gap="sm" onSubmit={(event) => end(password, event)}>
        <Text size="sm">Muster keeps the password in the keychain if you send this file under a job.</Text>
        <PasswordInput
          data-autofocus
          label={`Password for ${request.fileName}`}
          autoComplete="off"
          error={request.error}
          value={password}
          onChange={(event) => setPassword(event.currentTarget.value)}
        />
        <DialogFooter onCancel={() => end(null)}>
          <Button type="submit" disabled={password === ''}>
            Open
          </Button>
        </DialogFooter>
      </Stack>
    </Modal>
  );
}
