import { Group, Radio } from '@mantine/core';
import { counted } from '../../../../core/contract/words.ts';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';

const MARKS = [
  { choice: 'hiddenRows', count: 'hiddenRowCount', how: 'hidden or filtered out', name: 'hidden' },
  { choice: 'struckRows', count: 'struckRowCount', how: 'struck through', name: 'struck-through' },
] as const;

/** Somebody marked these rows in Excel, and only a person knows why. */
export function MarkedRowsQuestions({ draft, choose }: StepProps) {
  return MARKS.filter(({ count }) => draft[count] > 0).map(({ choice, count, how, name }) => (
    <Notice key={choice} tone={draft[choice] ? 'info' : 'warning'}>
      <Radio.Group
        label={`This sheet has ${counted(draft[count], 'row')} ${how} in Excel.`}
        value={draft[choice]}
        onChange={(answer) => choose({ [choice]: answer === 'include' ? 'include' : 'skip' })}
      >
        <Group mt={6}>
          <Radio value="skip" label={`Leave ${name} rows out`} />
          <Radio value="include" label={`Import ${name} rows too`} />
        </Group>
      </Radio.Group>
    </Notice>
  ));
}
