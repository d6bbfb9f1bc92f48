import { Anchor } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { ask } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { announceFailure } from '../ui/failure.tsx';
import { Hint } from '../ui/text.tsx';
import { pastFileStep } from './open-file.ts';

function open(pasted: string | null) {
  if (pasted === null) return ask('imports.openEmpty', {}).then(pastFileStep);
  // Excel parts cells with tabs, whatever commas they hold.
  const bytes = new TextEncoder().encode(`\ufeff${pasted.includes('\t') ? 'sep=\t\n' : ''}${pasted}`);
  return ask('imports.open', { fileName: 'Pasted rows', bytes, isPasted: true }).then(pastFileStep);
}

/** For a few carers: cells pasted anywhere on the screen, or an empty grid. */
export function NoFile() {
  const go = useGo();
  const { mutate, isPending } = useMutation({ mutationFn: open, onError: announceFailure });
  const start = (pasted: string | null) =>
    mutate(pasted, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) });

  useWindowEvent('paste', ({ clipboardData, target }: ClipboardEvent) => {
    const text = clipboardData?.getData('text/plain');
    const isElsewhere = target instanceof Element && target.closest('input, textarea, [role="dialog"]');
    if (text?.trim() && !isElsewhere && !isPending) start(text);
  });

  return (
    <Hint ta="center">
      Only a few carers? Copy them from Excel or an email and paste them here, or{' '}
      <Anchor component="button" inherit underline="always" disabled={isPending} onClick={() => start(null)}>
        type them in
      </Anchor>
      .
    </Hint>
  );
}
