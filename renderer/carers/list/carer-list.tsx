import { Box, Button, EmptyState, Group } from '@mantine/core';
import { IconRefresh, IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { AccountRef } from '../../../core/contract/directory.ts';
import { MAX_REQUESTS_PER_SECOND } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { CompareFile } from '../../import/comparing/compare-file.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { NotLoaded } from '../../ui/loaded.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { moment, roughly } from '../../ui/wording/times.ts';
import type { Opening } from './carer-browser.tsx';
import { CarerBrowser, EVERYONE } from './carer-browser.tsx';
import { useRefresh } from './use-refresh.tsx';

interface CarerListProps {
  account: AccountRef;
  opening: Opening;
  /** The choice of account. */
  children: ReactNode;
}

/** One account's carers, as they were when it was last read. */
export function ListedCarers({ account, opening, children }: CarerListProps) {
  const query = useCall('carers.summary', { account });
  const refresh = useRefresh(String(account));
  if (!query.data) return <NotLoaded query={query} />;
  const { listedAt, counts, notInFull } = query.data;
  const hasLogin = typeof account === 'string';
  const isEmpty = counts.all + counts.elsewhere === 0;
  const readButton = (label: string, isMain: boolean) => (
    <Button
      size={isMain ? 'sm' : 'xs'}
      variant={isMain ? 'filled' : 'default'}
      leftSection={<IconRefresh size={14} aria-hidden />}
      disabled={refresh.isPending}
      onClick={() => refresh.start([])}
    >
      {label}
    </Button>
  );

  return (
    <>
      <Group gap="xs">
        {children}
        <SmallHint flex="1 1 160px" role="status">
          {listedAt ? `Last read ${moment(listedAt)}.` : 'Muster has not read this account’s carers yet.'}
          {notInFull > 0 && (
            <Box component="span" display="block">
              {counted(notInFull, 'carer')} not read in full.
            </Box>
          )}
        </SmallHint>
        {hasLogin && !isEmpty && (
          <>
            {readButton('Refresh', false)}
            <SmallButton
              title={`OneTouch’s list shows only some details. Reading the rest takes ${roughly(counts.all / MAX_REQUESTS_PER_SECOND)}.`}
              disabled={refresh.isPending}
              onClick={() => refresh.start(EVERYONE)}
            >
              Read full records
            </SmallButton>
          </>
        )}
        {hasLogin && <CompareFile connectionId={account} />}
      </Group>
      {refresh.feedback}
      {isEmpty ? (
        <EmptyState
          icon={<IconUsers aria-hidden />}
          title={listedAt ? 'This account has no carers' : 'See who is in OneTouch'}
          description="Muster reads the account’s list and changes nothing. Afterwards you can search the list even when OneTouch is down."
        >
          <EmptyState.Actions>{hasLogin && readButton('Read the carers', true)}</EmptyState.Actions>
        </EmptyState>
      ) : (
        <CarerBrowser
          account={account}
          directory={query.data}
          readAt={query.dataUpdatedAt}
          opening={opening}
        />
      )}
    </>
  );
}
