import { Select } from '@mantine/core';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';

/** A text file does not say which alphabet it is in, but a person can see which reading of its names is right. */
export function EncodingChoice({ draft: { encoding, encodings, isGarbled }, choose }: StepProps) {
  if (encodings.length === 0 || (!isGarbled && !encoding)) return null;
  return (
    <Notice tone={encoding ? 'info' : 'warning'}>
      <Select
        size="xs"
        maw={460}
        label={encoding ? 'The file’s encoding' : 'Some names are garbled. Which of these is right?'}
        placeholder="Choose the file’s encoding"
        data={encodings.map((one) => ({
          value: one.encoding,
          label: `${one.names.join(', ')} (${one.label})`,
        }))}
        value={encoding}
        onChange={(picked) => choose({ encoding: picked })}
      />
    </Notice>
  );
}
