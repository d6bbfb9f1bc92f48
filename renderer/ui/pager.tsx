import { Group, Pagination } from '@mantine/core';
import { useState } from 'react';
import { Hint } from './text.tsx';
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
      <Hint>
        {figure(offset + 1)} to {figure(Math.min(offset + PAGE_SIZE, total))} of {figure(total)}
      </Hint>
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

/** One page of a list that is all to hand, with the pager that turns it. */
export function usePages<Item>(items: Item[]) {
  const [chosen, setPage] = useState(1);
  const page = Math.max(1, Math.min(chosen, Math.ceil(items.length / PAGE_SIZE)));
  const { offset, limit } = pageRange(page);
  const pager = <Pager page={page} total={items.length} onChange={setPage} />;
  return { page, shown: items.slice(offset, offset + limit), pager };
}
