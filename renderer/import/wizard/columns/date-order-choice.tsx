import { Group, Radio } from '@mantine/core';
import { dateOrderSchema } from '../../../../core/contract/mapping.ts';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';

export function DateOrderChoice({ draft, choose }: StepProps) {
  const orders = new Set(Object.values(draft.dateOrders));
  if (orders.size === 0) return null;
  const question = draft.questions.find(({ kind }) => kind === 'dateOrder');
  const [detected = null] = orders.size === 1 ? orders : [];
  return (
    <Notice tone={question ? 'warning' : 'info'}>
      {question?.message}
      <Radio.Group
        aria-label="Order of day and month"
        value={draft.dateOrder ?? detected}
        onChange={(order) => choose({ dateOrder: dateOrderSchema.parse(order) })}
      >
        <Group mt={question ? 6 : 0}>
          A date such as 03/04/1990 means
          <Radio value="dmy" label="3 April (day first)" />
          <Radio value="mdy" label="4 March (month first)" />
        </Group>
      </Radio.Group>
    </Notice>
  );
}
