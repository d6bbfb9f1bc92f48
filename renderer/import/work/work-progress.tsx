import { Progress, Stack, Text } from '@mantine/core';
import type { Work } from '../../../core/contract/imports.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { Hint } from '../../ui/text.tsx';

const ACTIVITIES: Record<Work['activity'], string> = {
  opening: 'Opening the file',
  readingFile: 'Reading the file',
  findingColumns: 'Finding the columns',
  checkingRows: 'Checking the rows',
  readingCarers: 'Reading each carer’s record',
  comparing: 'Comparing carers with OneTouch',
};

interface WorkProgressProps {
  fileName: string;
  /** Null until the engine has begun, when there is nothing to cancel yet. */
  work: Work | null;
  /** What to say while `work` is null. */
  otherwise?: string;
  onCancel(importId: string): void;
}

export function WorkProgress({
  fileName,
  work,
  otherwise = ACTIVITIES.opening,
  onCancel,
}: WorkProgressProps) {
  const activity = work ? ACTIVITIES[work.activity] : otherwise;
  const fraction = work?.fraction ?? null;
  return (
    <Stack align="center" gap="xs" w="100%" maw={380} mx="auto" py="xl">
      <Text size="lg" fw={600} maw="100%" truncate>
        {fileName}
      </Text>
      <Progress.Root w="100%">
        <Progress.Section
          value={(fraction ?? 1) * 100}
          animated={fraction === null}
          withAria={fraction !== null}
          aria-label={fraction === null ? undefined : activity}
        />
      </Progress.Root>
      <Hint role="status">{activity}…</Hint>
      <SmallButton disabled={!work} onClick={() => work && onCancel(work.importId)}>
        Cancel
      </SmallButton>
    </Stack>
  );
}
