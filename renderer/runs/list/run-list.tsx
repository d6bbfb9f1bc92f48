import { Button, EmptyState } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useCall } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager, pageRange } from '../../ui/pager.tsx';
import { type Filters, filterInput, isFiltered, RunFilters } from './run-filters.tsx';
import { RunTable } from './run-table.tsx';

/** The command line may be making runs too, and sends no events here. */
const POLL_MS = 3000;

function NoRuns({ filtered }: { filtered: boolean }) {
  const go = useGo();
  return (
    <EmptyState
      mt={80}
      variant="light"
      icon={<IconHistory aria-hidden />}
      title={filtered ? 'No runs match' : 'No runs yet'}
      description={
        filtered
          ? 'Try other dates, or clear the filters.'
          : 'Each import that you send is recorded here, row by row.'
      }
    >
      {!filtered && (
        <EmptyState.Actions>
          <Button onClick={() => go({ screen: 'home' })}>Import a spreadsheet</Button>
        </EmptyState.Actions>
      )}
    </EmptyState>
  );
}

export function RunList() {
  const [filters, setFilters] = useState<Filters>({});
  const [page, setPage] = useState(1);
  const runs = useCall(
    'runs.list',
    { ...filterInput(filters), ...pageRange(page) },
    { placeholderData: keepPreviousData, refetchInterval: POLL_MS },
  );

  function filter(next: Filters) {
    setFilters(next);
    setPage(1);
  }

  return (
    <>
      <RunFilters filters={filters} onChange={filter} />
      <Loaded query={runs}>
        {({ rows, total }) =>
          total === 0 ? (
            <NoRuns filtered={isFiltered(filters)} />
          ) : (
            <>
              <RunTable key={page} runs={rows} />
              <Pager page={page} total={total} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
