import { useCall } from '../../shell/engine/calls.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { pageRange } from '../../ui/pager.tsx';
import { RowTable } from './row-table.tsx';

/** The few carers that were added or changed as a trial. They must fit on one page. */
export function FirstRows({ runId: id }: { runId: string }) {
  const created = useCall('runs.rows', { id, outcome: 'created', ...pageRange(1) });
  const updated = useCall('runs.rows', { id, outcome: 'updated', ...pageRange(1) });
  if (!created.isSuccess) return <NotLoaded query={created} />;
  if (!updated.isSuccess) return <NotLoaded query={updated} />;
  const rows = [...created.data.rows, ...updated.data.rows].sort((a, b) => a.row - b.row);
  return <RowTable runId={id} rows={rows} />;
}
