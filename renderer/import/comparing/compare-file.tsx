import { useMutation } from '@tanstack/react-query';
import { openFile } from '../../home/open-file.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { PickFileButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';

export function CompareFile({ connectionId }: { connectionId: string }) {
  const go = useGo();
  const open = useMutation({
    async mutationFn(file: File) {
      const { id } = await openFile(file, { keep: false });
      return ask('imports.choose', { id, choices: { connectionId, operation: 'update', step: 'file' } });
    },
    onSuccess: ({ id }) => go({ screen: 'compare', id }),
    onError: announceFailure,
  });
  return (
    <PickFileButton inputLabel="File to compare" loading={open.isPending} onFile={open.mutate}>
      Compare a spreadsheet…
    </PickFileButton>
  );
}
