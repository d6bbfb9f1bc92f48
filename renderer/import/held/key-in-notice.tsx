import type { AccountRef } from '../../../core/contract/directory.ts';
import { counted } from '../../../core/contract/words.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';
import { Notice } from '../../ui/notice.tsx';

export function KeyInNotice({ account, count }: { account: AccountRef; count: number }) {
  const list = useDownload('carers.toKeyIn');
  if (count === 0) return null;
  const save = (
    <SmallButton loading={list.isPending} onClick={() => list.mutate({ account })}>
      Save the list to key in
    </SmallButton>
  );
  return (
    <Notice tone="warning" actions={save}>
      {counted(count, 'carer is', 'carers are')} waiting for you to key a staff ID into OneTouch.
    </Notice>
  );
}
