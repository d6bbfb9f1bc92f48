import { Button, EmptyState, Group, Text } from '@mantine/core';
import { IconRefresh, IconUsers } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type AccountRef, type CarerFilter, carerFilterSchema } from '../../../core/contract/directory.ts';
import { MAX_REQUESTS_PER_SECOND } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { CompareFile } from '../../import/comparing/compare-file.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { moment, roughly } from '../../ui/wording/times.ts';
import { CarerBrowser } from './carer-browser.tsx';
import { useRefresh } from './use-refresh.tsx';

const EVERYONE = carerFilterSchema.parse({});

interface CarerListProps {
  account: AccountRef;
  opening?: CarerFilter;
  /** The choice of account. */
  children: ReactNode;
}

/** One account's carers, as they were when it was last read. */
export function ListedCarers({ account, opening = EVERYONE, children }: CarerListProps) {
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
        <Text size="xs" c="dimmed" flex="1 1 160px" role="status">
          {listedAt ? `Last read ${moment(listedAt)}.` : 'Its list has not been read.'}
          {notInFull > 0 && ` ${counted(notInFull, 'carer')} not read in full.`}
        </Text>
        {hasLogin && !isEmpty && (
          <>
            {readButton('Refresh', false)}
            <Button
              size="xs"
              variant="default"
              title={`OneTouch’s list shows only some details. Reading the rest takes ${roughly(counts.all / MAX_REQUESTS_PER_SECOND)}.`}
              disabled={refresh.isPending}
              onClick={() => refresh.start(EVERYONE)}
            >
              Read full records
            </Button>
          </>
        )}
        {hasLogin && <CompareFile connectionId={account} />}
      </Group>
      {refresh.feedback}
      {isEmpty ? (
        <EmptyState
          mt={80}
          variant="light"
          icon={<IconUsers aria-hidden />}
          title={listedAt ? 'This account has no carers' : 'See who is in OneTouch'}
          description="Muster reads the account’s list and changes nothing. Afterwards you can search it with no connection."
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
