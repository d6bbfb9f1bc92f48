import { Button, Group, Input, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MAX_KEY_FILE_BYTES } from '../../../core/contract/destinations.ts';
import { PickFileButton } from '../../ui/buttons.tsx';

interface KeyFileFieldProps {
  label: string;
  description: string;
  /** What to say until a file is chosen. */
  standing: string;
  error?: ReactNode;
  onLoad(text: string): void;
  /** Given when there is something that may be taken away. */
  onClear?(): void;
}

/** Reads a key or a certificate from its file, without ever showing it. */
export function KeyFileField({ label, description, standing, error, onLoad, onClear }: KeyFileFieldProps) {
  const [fileName, setFileName] = useState<string | null>(null);
  const [isUnusable, setIsUnusable] = useState(false);

  async function load(file: File) {
    const text = file.size > MAX_KEY_FILE_BYTES ? '' : await file.text().catch(() => '');
    setIsUnusable(text === '');
    if (text === '') return;
    setFileName(file.name);
    onLoad(text);
  }

  function clear() {
    setFileName(null);
    onClear?.();
  }

  return (
    <Input.Wrapper
      role="group"
      aria-label={label}
      label={label}
      labelElement="div"
      description={description}
      error={isUnusable ? 'That file is empty, too large or cannot be read. Choose another.' : error}
    >
      <Group gap="xs" my={5} wrap="nowrap">
        <PickFileButton size="sm" flex="none" inputLabel={`${label} file`} onFile={load}>
          Choose file…
        </PickFileButton>
        <Text size="sm" c={fileName ? undefined : 'dimmed'} truncate role="status">
          {fileName ?? standing}
        </Text>
        {onClear && (
          <Button size="xs" variant="subtle" flex="none" onClick={clear}>
            Clear
          </Button>
        )}
      </Group>
    </Input.Wrapper>
  );
}
