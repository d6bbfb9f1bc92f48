import { Group, Radio, Select } from '@mantine/core';
import { counted } from '../../../../core/contract/words.ts';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';

const LOOKS_LIKE_DATE = /^\d{1,4}[-/. ]\w+[-/. ]\d/;

/** For a report with a row for each post or contract. */
export function RepeatedRowsChoice({
  draft: { disagreeingCarers, repeatedRows, columns },
  choose,
}: StepProps) {
  if (disagreeingCarers === 0 && !repeatedRows?.startsWith('latest:')) return null;
  const dated = columns.filter(
    ({ heading, examples }) => heading && examples.some((one) => LOOKS_LIKE_DATE.test(one)),
  );
  const byDate = [...new Set(dated.map(({ heading }) => heading))];
  const rules = [
    ...byDate.map((heading) => ({ value: `latest:${heading}`, label: `The one with the latest ${heading}` })),
    { value: 'first', label: 'The first in the file' },
    { value: 'last', label: 'The last in the file' },
  ];
  const choice = (
    <Select
      size="xs"
      w={260}
      aria-label="Which row counts"
      placeholder="Choose which row counts"
      data={rules}
      value={repeatedRows ?? null}
      onChange={(rule) => choose({ repeatedRows: rule })}
    />
  );
  return (
    <Notice tone={repeatedRows ? 'info' : 'warning'} actions={choice}>
      {counted(disagreeingCarers, 'carer has', 'carers have')} several rows that disagree. Choose which row
      counts. The other rows only fill its empty cells.
    </Notice>
  );
}

export function SwappedDatesChoice({ draft: { questions, swappedDates }, choose }: StepProps) {
  const question = questions.find(({ kind }) => kind === 'swappedDates');
  if (!question && !swappedDates) return null;
  return (
    <Notice tone={question ? 'warning' : 'info'}>
      <Radio.Group
        label={
          question?.message ??
          'Excel seems to have swapped the day and month of some dates. The dates below follow your answer.'
        }
        value={swappedDates ?? null}
        onChange={(answer) => choose({ swappedDates: answer === 'swap' ? 'swap' : 'keep' })}
      >
        <Group mt={6}>
          <Radio value="swap" label="Yes, swap them back" />
          <Radio value="keep" label="No, the dates are right" />
        </Group>
      </Radio.Group>
    </Notice>
  );
}
