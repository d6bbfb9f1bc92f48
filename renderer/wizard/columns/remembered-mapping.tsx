import { Button } from '@mantine/core';
import type { Import } from '../../../core/contract/imports.ts';
import { useAction } from '../../engine/calls.ts';
import { announceFailure } from '../../feedback/failure.tsx';
import { Notice } from '../../feedback/notice.tsx';
import { moment } from '../../wording/times.ts';

export function RememberedMapping({ draft: { id, rememberedFrom } }: { draft: Import }) {
  const remap = useAction('imports.remap', { queue: id, onError: announceFailure });
  if (!rememberedFrom) return null;
  return (
    <Notice
      tone="info"
      actions={
        <Button
          size="xs"
          variant="default"
          loading={remap.isPending}
          onClick={() => remap.mutate({ id, from: 'automatic' })}
        >
          Start afresh
        </Button>
      }
    >
      Matched as you had them for {rememberedFrom.fileName} on {moment(rememberedFrom.usedAt)}.
    </Notice>
  );
}
