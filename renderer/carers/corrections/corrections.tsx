import { EmptyState, Title } from '@mantine/core';
import { IconPencilCheck } from '@tabler/icons-react';
import { PagedList } from '../../ui/paged-list.tsx';
import { Hint } from '../../ui/text.tsx';
import { CorrectionTable } from './correction-table.tsx';
export function AllCorrections() {
  const empty = (
    <EmptyState
      icon={<IconPencilCheck aria-hidden />}
      title="No corrections are kept"
      description="When you correct a cell or leave out a new carer, and then send, Muster does the same next time."
    />
  );
  return (
    <PagedList name="corrections.list" input={{}} empty={empty}>
      {({ rows }) => (
        <>
          <Hint>
            Muster makes these corrections in every import and job, for as long as the file has the same text.
          </Hint>
          <CorrectionTable corrections={rows} showsWhose />
        </>
      )}
    </PagedList>
  );
}

export function CarerCorrections({ carer }: { carer: number }) {
  return (
    <PagedList name="corrections.list" input={{ carer }} empty={null}>
      {({ rows }) => (
        <>
          <Title order={2}>Corrections kept for next time</Title>
          <CorrectionTable corrections={rows} />
        </>
      )}
    </PagedList>
  );
}
