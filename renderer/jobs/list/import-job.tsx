import { useMutation } from '@tanstack/react-query';
import { refuse } from '../../../core/contract/result.ts';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { PickFileButton } from '../../ui/buttons.tsx';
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
  const open = useMutation({ mutationFn: importJob, onError: announceFailure });
  return (
    <PickFileButton
      size="compact-xs"
      accept=".json"
      inputLabel="Job file"
      title="Adds a job that another office exported. The job arrives with no schedule."
      loading={open.isPending}
      onFile={(file) => open.mutate(file, { onSuccess: ({ id }) => go({ screen: 'home', show: id }) })}
    >
      Open a job file…
    </PickFileButton>
  );
}
