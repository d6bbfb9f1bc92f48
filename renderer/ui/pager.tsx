import { Group, Pagination, Text } from '@mantine/core';
import { figure } from './wording/figures.ts';

export const PAGE_SIZE = 50;

export function pageRange(page: number) {
  return { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
}

export function Pager({
  page,
  total,
  onChange,
}: {
  page: number;
  total: number;
  onChange(page: number): void;
}) {
  if (total <= PAGE_SIZE) return null;
  const { offset } = pageRange(page);
  return (
    <Group justify="space-between" flex="none">
      <Text size="sm" c="dimmed">
        {figure(offset + 1)} to {figure(Math.min(offset + PAGE_SIZE, total))} of {figure(total)}
      </Text>
      <Pagination
        size="sm"
        value={page}
        total={Math.ceil(total / PAGE_SIZE)}
        onChange={onChange}
        getControlProps={(control) => ({ 'aria-label': `${control} page` })}
      />
    </Group>
  );
}
