import { Paper, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconFileSpreadsheet } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { Import } from '../../core/contract/imports.ts';
import { refuse } from '../../core/contract/result.ts';
import { WorkProgress } from '../import/work/work-progress.tsx';
import { ask, problemOf } from '../shell/engine/calls.ts';
import { useWork } from '../shell/engine/use-work.ts';
import { useGo } from '../shell/place.ts';
import { announceFailure, Failure } from '../ui/failure.tsx';
import { Hint } from '../ui/text.tsx';
import { DropZone } from './drop-zone.tsx';
import { openFile, pastFileStep } from './open-file.ts';

async function openDropped({
  files: [file, ...others],
  jobId,
}: {
  files: File[];
  jobId?: string;
}): Promise<Import> {
  if (!file || others.length > 0)
    refuse('file', 'Drop one spreadsheet first. You can add the others to it in the next step.');
  return pastFileStep(await openFile(file, { jobId }));
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Reading({ fileName }: { fileName: string }) {
  const work = useWork((each) => each.fileName === fileName);
  const cancel = (id: string) => ask('imports.cancel', { id }).catch(announceFailure);
  return (
    <Paper ref={scrollTo}>
      <WorkProgress fileName={fileName} work={work} onCancel={cancel} />
    </Paper>
  );
}

/** Opens a dropped file under its job. `feedback` must be on screen. */
export function useOpenFile() {
  const go = useGo();
  const { mutate, isPending, variables, error } = useMutation({ mutationFn: openDropped });
  const hasFailed = error && problemOf(error).code !== 'cancelled';
  return {
    isPending,
    open: (files: File[], jobId?: string) =>
      mutate({ files, jobId }, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) }),
    feedback: isPending ? (
      <Reading fileName={variables.files[0]?.name ?? ''} />
    ) : (
      hasFailed && (
        <div ref={scrollTo}>
          <Failure error={error} />
        </div>
      )
    ),
  };
}

/** Any kind of file is let through: the engine goes by its contents, and explains a refusal. */
export function FileDrop({ onFiles }: { onFiles(files: File[]): void }) {
  return (
    <DropZone label="Spreadsheet file" onFiles={onFiles}>
      <Stack align="center" gap={4} py="lg">
        <ThemeIcon variant="light" size={52} radius="xl" mb={8}>
          <IconFileSpreadsheet size={28} stroke={1.5} aria-hidden />
        </ThemeIcon>
        <Text size="lg" fw={600}>
          Drop a spreadsheet here, or{' '}
          <Text span inherit c="teal" td="underline">
            choose a file
          </Text>
        </Text>
        <Hint>Excel or CSV, one carer to a row. Your own file is never changed.</Hint>
      </Stack>
    </DropZone>
  );
}
