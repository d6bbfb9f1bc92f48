import { Title } from '@mantine/core';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { CorrectionTable } from './correction-table.tsx';
import { useCorrections } from './use-corrections.ts';

/** Shows nothing for a carer who has none. */
export function CarerCorrections({ carer }: { carer: number }) {
  const { query, page, setPage } = useCorrections(carer);
  if (query.error) return <NotLoaded query={query} />;
  if (!query.data?.total) return null;
  return (
    <>
      <Title order={2}>Corrections kept for next time</Title>
      <CorrectionTable key={page} corrections={query.data.rows} />
      <Pager page={page} total={query.data.total} onChange={setPage} />
    </>
  );
}
