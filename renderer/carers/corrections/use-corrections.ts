import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useCall } from '../../shell/engine/calls.ts';
import { pageRange } from '../../ui/pager.tsx';

/** A page of the corrections that are kept: everyone's, or one carer's. */
export function useCorrections(carer?: number) {
  const [page, setPage] = useState(1);
  const query = useCall(
    'corrections.list',
    { carer, ...pageRange(page) },
    { placeholderData: keepPreviousData },
  );
  // Dropping the only one on the last page leaves that page empty.
  if (page > 1 && !query.isPlaceholderData && query.data?.rows.length === 0) setPage(page - 1);
  return { query, page, setPage };
}
