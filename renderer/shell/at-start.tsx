import { Modal, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { host } from '../host.ts';
import { PlainButton } from '../ui/buttons.tsx';
import { Notice } from '../ui/notice.tsx';
import { ask } from './engine/calls.ts';

/** What the person must hear as Muster opens, such as that a damaged history was set aside. */
export function AtStart() {
  const notices = useQuery({
    queryKey: ['atStart'],
    queryFn: () => ask('app.status', {}),
    staleTime: 'static',
  }).data?.notices;
  const [isClosed, setClosed] = useState(false);
  if (isClosed || !notices?.length) return null;

  function close() {
    setClosed(true);
    void host.call('app.noticed', {});
  }

  return (
    <Modal opened size={560} title="Before you start" onClose={close}>
      <Stack gap="sm">
        {notices.map((notice) => (
          <Notice key={notice} tone="warning">
            {notice}
          </Notice>
        ))}
        <PlainButton ml="auto" onClick={close} data-autofocus>
          OK
        </PlainButton>
      </Stack>
    </Modal>
  );
}
