import { useMutation } from '@tanstack/react-query';
import { isPlain, openFile } from '../../home/open-file.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { PickFileButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';

export function CompareFile({ connectionId }: { connectionId: string }) {
  const go = useGo();
  const open = useMutation({
    async mutationFn(file: File) {
      const draft = await openFile(file, { keep: false });
      const step = draft.job ? draft.step : isPlain(draft) ? 'columns' : 'file';
      return ask('imports.choose', { id: draft.id, choices: { connectionId, operation: 'update', step } });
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
