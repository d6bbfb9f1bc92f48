import { Anchor, Box } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { PAGE_SIZE, Pager, pageRange } from './pager.tsx';
import { figure } from './wording/figures.ts';

const FIRST_LINES = 10;

/** The start of a long list, so that what follows it stays within reach. `more` shows the rest a page at a time. */
export function useFirstLines(total: number) {
  const [chosen, setPage] = useState(0);
  // Answering a question takes its line out of the list, which can empty the last page.
  const page = Math.min(chosen, Math.ceil(total / PAGE_SIZE));
  const range = page ? pageRange(page) : { offset: 0, limit: FIRST_LINES };
  const more = total > range.limit && (
    <Box key="more" px="sm" py={6}>
      {page ? (
        <Pager page={page} total={total} onChange={setPage} />
      ) : (
        <Anchor component="button" size="sm" onClick={() => setPage(1)}>
          Show {figure(total - FIRST_LINES)} more
        </Anchor>
      )}
    </Box>
  );
  return { ...range, more };
}

/** The same, for lines that are all to hand. */
export function FirstLines({ children }: { children: ReactNode[] }) {
  const { offset, limit, more } = useFirstLines(children.length);
  return [...children.slice(offset, offset + limit), more];
}
