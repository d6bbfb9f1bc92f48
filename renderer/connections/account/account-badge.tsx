import { Badge, type MantineSize } from '@mantine/core';
import { IconBolt, IconSchool } from '@tabler/icons-react';
import type { Connection } from '../../../core/contract/connections.ts';

export type Account = Pick<Connection, 'name' | 'practice'>;

export function AccountBadge({ account, size }: { account: Account; size?: MantineSize }) {
  const shared = { size, flex: 'none', maw: 'min(100%, 280px)' };
  if (account.practice) {
    return (
      <Badge {...shared} leftSection={<IconSchool size={14} aria-hidden />}>
        {size === 'lg' ? 'Practice account' : 'Practice'}
      </Badge>
    );
  }
  return (
    <Badge
      {...shared}
      color="orange"
      variant="filled"
      title={account.name}
      leftSection={<IconBolt size={14} aria-hidden />}
    >
      LIVE: {account.name}
    </Badge>
  );
}
