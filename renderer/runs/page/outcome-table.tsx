import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { Outcome } from '../../../core/contract/runs.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Pager, pageRange } from '../../ui/pager.tsx';
import { RowTable } from './row-table.tsx';

export function OutcomeTable({ runId, ...filter }: { runId: string; outcome?: Outcome; isNoted?: true }) {
  const [page, setPage] = useState(1);
  const query = useCall(
    'runs.rows',
    { id: runId, ...filter, ...pageRange(page) },
    { placeholderData: keepPreviousData },
  );
  if (!query.isSuccess) return <NotLoaded query={query} />;
  return (
    <>
      <RowTable key={page} runId={runId} rows={query.data.rows} />
      <Pager page={page} total={query.data.total} onChange={setPage} />
    </>
  );
}
