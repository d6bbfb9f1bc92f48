import { EmptyState, Text } from '@mantine/core';
import { IconPencilCheck } from '@tabler/icons-react';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { CorrectionTable } from './correction-table.tsx';
import { useCorrections } from './use-corrections.ts';

export function AllCorrections() {
  const { query, page, setPage } = useCorrections();
  return (
    <Loaded query={query}>
      {({ rows, total }) =>
        total === 0 ? (
          <EmptyState
            mt={80}
            variant="light"
            icon={<IconPencilCheck aria-hidden />}
            title="No corrections are kept"
            description="When you correct a cell or leave out a new carer, and then send, Muster does the same next time."
          />
        ) : (
          <>
            <Text size="sm" c="dimmed">
              Muster makes these again in every import and job, for as long as the file has the same text.
            </Text>
            <CorrectionTable key={page} corrections={rows} showsWhose />
            <Pager page={page} total={total} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  );
}
