import { Button, FileButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { refuse } from '../../../core/contract/result.ts';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { announceFailure } from '../../ui/failure.tsx';

const MAX_JOB_FILE_BYTES = 5 * 1024 * 1024;

async function importJob(file: File) {
  if (file.size > MAX_JOB_FILE_BYTES) refuse('file', `${file.name} is too large to be a job file.`);
  const contents = await file.arrayBuffer().catch(() => refuse('file', `${file.name} could not be read.`));
  const job = await ask('jobs.importFile', { bytes: new Uint8Array(contents) });
  await rereadAfter('jobs.importFile');
  return job;
}

export function ImportJob() {
  const go = useGo();
  const forgetFile = useRef<() => void>(null);
  const open = useMutation({ mutationFn: importJob, onError: announceFailure });

  function pick(file: File | null) {
    if (file) open.mutate(file, { onSuccess: ({ id }) => go({ screen: 'home', show: id }) });
    forgetFile.current?.();
  }

  return (
    <FileButton
      resetRef={forgetFile}
      accept=".json"
      inputProps={{ 'aria-label': 'Job file' }}
      onChange={pick}
    >
      {(props) => (
        <Button
          {...props}
          variant="default"
          size="compact-xs"
          title="Adds a job that another office exported. It arrives unscheduled."
          loading={open.isPending}
        >
          Open a job file…
        </Button>
      )}
    </FileButton>
  );
}
