import { Button, FileButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { MAX_FILE_BYTES } from '../../core/contract/imports.ts';
import { refuse } from '../../core/contract/result.ts';
import { ask } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { useGo } from '../navigation/place.ts';

async function openLike(runId: string, file: File) {
  if (file.size > MAX_FILE_BYTES)
    refuse('file', `${file.name} is too large. Split it into smaller files and import each one.`);
  const contents = await file
    .arrayBuffer()
    .catch(() => refuse('file', `${file.name} could not be read. Close it in Excel, then try again.`));
  return ask('imports.open', { fileName: file.name, bytes: new Uint8Array(contents), again: runId });
}

/** Starts an import of a newer file, with this run's account and columns. */
export function RunAgain({ runId }: { runId: string }) {
  const go = useGo();
  const forgetFile = useRef<() => void>(null);
  const open = useMutation({ mutationFn: (file: File) => openLike(runId, file), onError: announceFailure });

  function pick(file: File | null) {
    if (file) open.mutate(file, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) });
    // Otherwise the same file could not be picked again once it has been put right.
    forgetFile.current?.();
  }

  return (
    <FileButton resetRef={forgetFile} inputProps={{ 'aria-label': 'Newer file' }} onChange={pick}>
      {(props) => (
        <Button
          {...props}
          variant="default"
          title="Choose a newer file. You will see what would change before anything is sent."
          loading={open.isPending}
        >
          Run again…
        </Button>
      )}
    </FileButton>
  );
}
