import { Box, Group, Loader, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from './failure.tsx';

export function Waiting({ children = 'Loading…' }: { children?: ReactNode }) {
  return (
    <Group role="status" justify="center" gap="sm" p="xl">
      <Loader size="sm" />
      <Text c="dimmed">{children}</Text>
    </Group>
  );
}

/** What stands in for a read that has no reply yet: that it is loading, or why it failed. */
export function NotLoaded({ query }: { query: UseQueryResult }) {
  if (!query.error) return <Waiting />;
  return (
    <Box p="md">
      <Failure error={query.error} onRetry={() => void query.refetch()} />
    </Box>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}) {
  return query.isSuccess ? children(query.data) : <NotLoaded query={query} />;
}
