import { PasswordInput, Text } from '@mantine/core';
import { useEffect, useState } from 'react';
import { refuse } from '../../core/contract/result.ts';
import { problemOf } from '../shell/engine/calls.ts';
import { FormDialog } from '../ui/form-dialog.tsx';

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

  function end(answer: string | null) {
    request?.answer(answer);
    setRequest(null);
    setPassword('');
  }
  return (
    <FormDialog
      title="This workbook has a password"
      submitLabel="Open"
      isReady={password !== ''}
      onSubmit={() => end(password)}
      onClose={() => end(null)}
    >
      <Text size="sm">Muster keeps the password in the keychain if you send this file under a job.</Text>
      <PasswordInput
        data-autofocus
        label={`Password for ${request.fileName}`}
        autoComplete="off"
        error={request.error}
        value={password}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
