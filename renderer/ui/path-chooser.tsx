import { Box, Group, TextInput } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { problemOf, useAction, useCall } from '../shell/engine/calls.ts';
import { PlainButton } from './buttons.tsx';

interface PathChooserProps {
  kind: 'file' | 'folder' | 'backup';
  label: string;
  description?: ReactNode;
  /** A path that the engine has accepted, or '' while there is none. */
  value: string;
  error?: ReactNode;
  onChange(path: string): void;
}

/** Chooses a file or folder in the system's dialog, or has it typed where the host has no dialogs. */
export function PathChooser(props: PathChooserProps) {
  const areTyped = useCall('places.areTyped', {}).data;
  if (areTyped === undefined) return null;
  return areTyped ? <TypedPath {...props} /> : <PickedPath {...props} />;
}

function PickedPath({ kind, error, onChange, ...input }: PathChooserProps) {
  const choose = useAction('places.choose');
  const pick = () => choose.mutate({ kind }, { onSuccess: (path) => path !== null && onChange(path) });
  return (
    <TextInput
      {...input}
      readOnly
      placeholder={`No ${kind} chosen`}
      error={choose.error ? problemOf(choose.error).message : error}
      inputContainer={(box) => (
        <Group gap="xs" wrap="nowrap">
          <Box flex={1}>{box}</Box>
          <PlainButton loading={choose.isPending} onClick={pick}>
            Choose {kind}…
          </PlainButton>
        </Group>
      )}
    />
  );
}

/** Checked as it is typed, so that the path is ready by the time that a button is pressed. */
function TypedPath({ kind, value, error, onChange, ...input }: PathChooserProps) {
  const choose = useAction('places.choose');
  const [typed, setTyped] = useState<string | null>(null);
  const [isTyping, setIsTyping] = useState(false);

  function type(text: string) {
    setTyped(text);
    setIsTyping(true);
    // The last path must not be saved while this one is being checked.
    onChange('');
    choose.mutate({ kind, typed: text }, { onSuccess: (path) => onChange(path ?? '') });
  }

  const showsRefusal = choose.error && typed && (!isTyping || error);
  return (
    <TextInput
      {...input}
      value={typed ?? value}
      placeholder={`The ${kind}’s whole path`}
      spellCheck={false}
      rightSection={value !== '' && <IconCheck size={16} role="img" aria-label="Found" />}
      error={showsRefusal ? problemOf(choose.error).message : error}
      onChange={(event) => type(event.currentTarget.value)}
      onBlur={() => setIsTyping(false)}
    />
  );
}
