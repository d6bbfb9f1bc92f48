import { Button, Group, TextInput } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import { withStep } from '../../../core/contract/mapping.ts';
import { counted } from '../../../core/contract/words.ts';
import { Notice } from '../../ui/notice.tsx';
import type { StepProps } from '../wizard/step.tsx';

/** The first letter of the file's name that the staff IDs do not begin with already. */
function suggestPrefix({ fileName, samples }: StepProps['draft']): string {
  const isNew = (letter: string) =>
    !samples.external_id?.some(({ after }) => after.toUpperCase().startsWith(letter));
  return `${fileName}XYZ`.toUpperCase().match(/\p{L}/gu)?.find(isNew) ?? 'X';
}

/** Another agency's works numbers, which start from 1 just as this one's do. */
export function ClashNotice({ draft, choose, clashes }: StepProps & { clashes: number }) {
  const [prefix, setPrefix] = useState(() => suggestPrefix(draft));
  function add(event: SyntheticEvent) {
    event.preventDefault();
    choose({ mapping: withStep(draft.mapping, 'external_id', { kind: 'prefix', text: prefix.trim() }) });
  }
  const form = (
    <Group component="form" gap="xs" onSubmit={add}>
      <TextInput
        size="xs"
        w={70}
        aria-label="Prefix"
        value={prefix}
        onChange={(event) => setPrefix(event.currentTarget.value)}
      />
      <Button size="xs" type="submit" disabled={prefix.trim() === ''}>
        Add this prefix
      </Button>
    </Group>
  );
  return (
    <Notice tone="warning" actions={form}>
      {counted(clashes, 'staff ID')} here belong to other people in OneTouch. If this file is from another
      agency with its own numbers, put a letter before each of its staff IDs.
    </Notice>
  );
}
