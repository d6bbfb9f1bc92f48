import { Button, Group, Stack } from '@mantine/core';
import { RestoreDialog } from '../settings/restore-dialog.tsx';
import { useAction } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { SmallButton } from '../ui/buttons.tsx';
import { announceFailure } from '../ui/failure.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { NoFile } from './no-file.tsx';
import { SaveTemplate } from './save-template.tsx';
import { TableDialog } from './table-dialog.tsx';

/** The ways to begin that are not a dropped file. */
export function OtherWays({ isFirstVisit }: { isFirstVisit: boolean }) {
  const go = useGo();
  const sample = useAction('imports.openSample', { onError: announceFailure });
  const dialog = useDialog<'table' | 'restore' | 'takeOver'>();
  return (
    <Stack gap="xs" align="center" mt={-8}>
      <NoFile />
      <Group gap="xs" justify="center">
        <Button
          size="xs"
          variant={isFirstVisit ? 'filled' : 'default'}
          title="Imports 60 made-up carers into a practice account on this computer. No real record is touched."
          loading={sample.isPending}
          onClick={() => sample.mutate({}, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) })}
        >
          Try the sample
        </Button>
        {isFirstVisit ? (
          <>
            <SmallButton onClick={() => dialog.open('restore')}>Restore a backup…</SmallButton>
            <SmallButton onClick={() => dialog.open('takeOver')}>Take over…</SmallButton>
          </>
        ) : (
          <SmallButton onClick={() => dialog.open('table')}>Use a source’s table…</SmallButton>
        )}
        <SaveTemplate />
      </Group>
      {dialog.subject === 'table' ? (
        <TableDialog onClose={dialog.close} />
      ) : (
        dialog.subject && <RestoreDialog isTakeOver={dialog.subject === 'takeOver'} onClose={dialog.close} />
      )}
    </Stack>
  );
}
