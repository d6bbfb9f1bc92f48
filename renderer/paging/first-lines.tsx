import { Anchor, Box } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { figure } from '../wording/figures.ts';
import { PAGE_SIZE, Pager, pageRange } from './pager.tsx';

const FIRST_LINES = 10;

interface FirstLinesProps {
  total: number;
  children(range: { offset: number; limit: number }): ReactNode;
}

/** The start of a long list, so that what follows it stays within reach. The rest is shown a page at a time. */
export function FirstLines({ total, children }: FirstLinesProps) {
  const [chosen, setPage] = useState<number | null>(null);
  // Answering a question takes its line out of the list, which can empty the last page.
  const page = chosen && Math.min(chosen, Math.ceil(total / PAGE_SIZE));
  return (
    <>
      {children(page ? pageRange(page) : { offset: 0, limit: FIRST_LINES })}
      {total > (page ? PAGE_SIZE : FIRST_LINES) && (
        <Box px="sm" py={6}>
          {page ? (
            <Pager page={page} total={total} onChange={setPage} />
          ) : (
            <Anchor component="button" size="sm" onClick={() => setPage(1)}>
              Show {figure(total - FIRST_LINES)} more
            </Anchor>
          )}
        </Box>
      )}
    </>
  );
}
