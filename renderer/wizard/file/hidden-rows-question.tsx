import { Group, Radio } from '@mantine/core';
import { counted } from '../../../core/contract/words.ts';
import { Notice } from '../../feedback/notice.tsx';
import type { StepProps } from '../step.tsx';

export function HiddenRowsQuestion({ draft, choose }: StepProps) {
  if (draft.hiddenRowCount === 0) return null;
  return (
    <Notice tone={draft.hiddenRows ? 'info' : 'warning'}>
      <Radio.Group
        label={`This sheet has ${counted(draft.hiddenRowCount, 'row')} hidden or filtered out in Excel.`}
        value={draft.hiddenRows}
        onChange={(answer) => choose({ hiddenRows: answer === 'include' ? 'include' : 'skip' })}
      >
        <Group mt={6}>
          <Radio value="skip" label="Leave hidden rows out" />
          <Radio value="include" label="Import hidden rows too" />
        </Group>
      </Radio.Group>
    </Notice>
  );
}
