import { Anchor, Badge, EmptyState, Table, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { JobRun } from '../../core/contract/jobs.ts';
import { ask, useCall } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { announceFailure } from '../ui/failure.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Pager, pageRange } from '../ui/pager.tsx';
import { ScrollPanel } from '../ui/screen.tsx';
import { moment } from '../ui/wording/times.ts';
import { JOB_LOOKS, TRIGGER_WORDS } from './job-wording.ts';

/** The command line may be running jobs too, and sends no events here. */
const POLL_MS = 3000;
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
        <Text size="xs" c="dimmed">
          {moment(startedAt)}, {TRIGGER_WORDS[trigger]}
        </Text>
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
          <Anchor
            component="button"
            size="sm"
            display="block"
            onClick={() => go({ screen: 'run', id: runId, looking: true })}
          >
            Open the run
          </Anchor>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

/** Every attempt of every job, each as it ended. */
export function AttemptList() {
  const [page, setPage] = useState(1);
  const query = useCall('jobs.attempts', pageRange(page), {
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
  return (
    <Loaded query={query}>
      {({ rows, total }) =>
        total === 0 ? (
          <EmptyState
            mt={80}
            variant="light"
            icon={<IconHistory aria-hidden />}
            title="No job has run yet"
            description="Each attempt is recorded here, even if it waited or found nothing to do."
          />
        ) : (
          <>
            <ScrollPanel key={page} label="Attempts of jobs">
              <Table layout="fixed" stickyHeader verticalSpacing="xs">
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w="26%">Job</Table.Th>
                    <Table.Th w="20%">Read</Table.Th>
                    <Table.Th w={128}>Status</Table.Th>
                    <Table.Th>Result</Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody>
                  {rows.map((attempt) => (
                    <AttemptLine key={attempt.id} attempt={attempt} />
                  ))}
                </Table.Tbody>
              </Table>
            </ScrollPanel>
            <Pager page={page} total={total} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  );
}
