import { Box, Button, EmptyState, Group, Stack, Text, Title } from '@mantine/core';
import { IconCalendarRepeat } from '@tabler/icons-react';
import { useCall } from '../../engine/calls.ts';
import { Loaded } from '../../feedback/loaded.tsx';
import { Notice } from '../../feedback/notice.tsx';
import { useDialog } from '../../feedback/use-dialog.ts';
import { ConfirmDiscard } from '../../home/confirm-discard.tsx';
import { Screen, ScreenBody } from '../../layout/screen.tsx';
import { useGo } from '../../navigation/place.ts';
import { ImportJob } from './import-job.tsx';
import { JobCard } from './job-card.tsx';

/** Events cover this process. Polling covers a job that the command line is running. */
const POLL_MS = 3000;

function NoJobs() {
  const go = useGo();
  return (
    <EmptyState
      mt={80}
      variant="light"
      icon={<IconCalendarRepeat aria-hidden />}
      title="No jobs yet"
      description="Set up an import as usual, then press “Save as a job” on its last step or on its result."
    >
      <EmptyState.Actions>
        <Button variant="light" onClick={() => go({ screen: 'home' })}>
          Start an import
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}

/** Saving a job sends nothing, and leaves its import unfinished. */
function UnsentImport({ id }: { id: string }) {
  const go = useGo();
  const discard = useDialog();
  const draft = useCall('imports.list', {}).data?.find((one) => one.id === id);
  if (!draft) return null;
  return (
    <Notice
      tone="success"
      title="The job is saved"
      actions={
        <>
          <Button size="xs" variant="default" onClick={() => go({ screen: 'wizard', id })}>
            Back to the import
          </Button>
          <Button size="xs" variant="default" onClick={() => discard.open(true)}>
            Discard the import
          </Button>
        </>
      }
    >
      The import that it came from has not been sent. The job does not need it.
      {discard.subject && <ConfirmDiscard draft={draft} onClose={discard.close} />}
    </Notice>
  );
}

export function JobsScreen({ show, unsent }: { show?: string; unsent?: string }) {
  const go = useGo();
  const query = useCall('jobs.list', {}, { refetchInterval: POLL_MS });
  return (
    <Screen title="Jobs">
      <ScreenBody>
        <Stack gap="sm" maw={900}>
          <Group gap="xs" wrap="nowrap" data-folds>
            <Box flex={1}>
              <Title order={2}>Saved imports</Title>
              <Text size="sm" c="dimmed">
                A job repeats an import with the latest rows, and sends only what has changed.
              </Text>
            </Box>
            <ImportJob />
            <Button variant="default" flex="none" onClick={() => go({ screen: 'job' })}>
              Schedule a source
            </Button>
          </Group>
          {unsent && <UnsentImport id={unsent} />}
          <Loaded query={query}>
            {(jobs) =>
              jobs.length === 0 ? (
                <NoJobs />
              ) : (
                jobs.map((job) => <JobCard key={job.id} job={job} isWanted={job.id === show} />)
              )
            }
          </Loaded>
        </Stack>
      </ScreenBody>
    </Screen>
  );
}
