import { Anchor, Badge, EmptyState, Table, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { JobRun } from '../../core/contract/jobs.ts';
import { ask } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { GoLink } from '../ui/buttons.tsx';
import { DataTable } from '../ui/data-table.tsx';
import { announceFailure } from '../ui/failure.tsx';
import { PagedList } from '../ui/paged-list.tsx';
import { SmallHint } from '../ui/text.tsx';
import { moment } from '../ui/wording/times.ts';
import { JOB_LOOKS, TRIGGER_WORDS } from './job-wording.ts';

const PAST_LABELS: Partial<Record<JobRun['status'], string>> = {
  waiting: 'Waited',
  attention: 'Needed a look',
};

function AttemptLine({ attempt }: { attempt: JobRun }) {
  const go = useGo();
  const { jobName, startedAt, trigger, status, summary, untold, fileName, runId, extractionId } = attempt;
  const openExtraction = (id: string) =>
    ask('extractions.get', { id }).then(
      ({ sourceId }) => go({ screen: 'source', id: sourceId, extraction: id }),
      announceFailure,
    );
  return (
    <Table.Tr style={{ overflowWrap: 'anywhere', verticalAlign: 'top' }}>
      <Table.Td>
        <Text size="sm" fw={550}>
          {jobName}
        </Text>
        <SmallHint>
          {moment(startedAt)}, {TRIGGER_WORDS[trigger]}
        </SmallHint>
      </Table.Td>
      <Table.Td>
        {fileName}
        {extractionId && (
          <Anchor component="button" size="sm" display="block" onClick={() => openExtraction(extractionId)}>
            Open the extraction
          </Anchor>
        )}
      </Table.Td>
      <Table.Td>
        <Badge color={JOB_LOOKS[status].color}>{PAST_LABELS[status] ?? JOB_LOOKS[status].label}</Badge>
      </Table.Td>
      <Table.Td>
        {[summary, ...untold].join(' ')}
        {runId && (
          <GoLink display="block" to={{ screen: 'run', id: runId, looking: true }}>
            Open the run
          </GoLink>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

/** Every attempt of every job, each as it ended. */
export function AttemptList() {
  const empty = (
    <EmptyState
      icon={<IconHistory aria-hidden />}
      title="No job has run yet"
      description="Each attempt is recorded here, even if it waited or found nothing to do."
    />
  );
  return (
    <PagedList name="jobs.attempts" input={{}} polls empty={empty}>
      {({ rows }) => (
        <DataTable
          label="Attempts of jobs"
          verticalSpacing="xs"
          columns={{ Job: '26%', Read: '20%', Status: 128, Result: 'auto' }}
        >
          {rows.map((attempt) => (
            <AttemptLine key={attempt.id} attempt={attempt} />
          ))}
        </DataTable>
      )}
    </PagedList>
  );
}
