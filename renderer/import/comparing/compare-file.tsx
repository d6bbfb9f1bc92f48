import { Button, FileButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { openFile } from '../../home/open-file.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { announceFailure } from '../../ui/failure.tsx';

export function CompareFile({ connectionId }: { connectionId: string }) {
  const go = useGo();
  const forgetFile = useRef<() => void>(null);
  const open = useMutation({
    async mutationFn(file: File) {
      const { id } = await openFile(file, { keep: false });
      return ask('imports.choose', { id, choices: { connectionId, operation: 'update', step: 'file' } });
    },
    onSuccess: ({ id }) => go({ screen: 'compare', id }),
    onError: announceFailure,
    onSettled: () => forgetFile.current?.(),
  });
  return (
    <FileButton
      resetRef={forgetFile}
      inputProps={{ 'aria-label': 'File to compare' }}
      onChange={(file) => file && open.mutate(file)}
    >
      {(props) => (
        <Button {...props} size="xs" variant="default" loading={open.isPending}>
          Compare a spreadsheet…
        </Button>
      )}
    </FileButton>
  );
}
