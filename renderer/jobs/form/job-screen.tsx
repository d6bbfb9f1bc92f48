import { Select } from '@mantine/core';
import { useState } from 'react';
import type { Job, JobOrigin } from '../../../core/contract/jobs.ts';
import { useCall } from '../../shell/engine/calls.ts';
import type { Place } from '../../shell/place.ts';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { JobForm } from './job-form.tsx';
import { sourceJob, withMappingOf } from './job-values.ts';

const NEW = 'new';

function SaveAsJob({ from, id, jobs }: { from: JobOrigin; id?: string; jobs: Job[] }) {
  const suggestion = useCall('jobs.suggest', { from });
  const [chosen, setChosen] = useState<string | null>(id ?? NEW);
  const title = 'Save as a job';
  if (!suggestion.data) {
    return (
      <Screen title={title}>
        <NotLoaded query={suggestion} />
      </Screen>
    );
  }
  const importing = jobs.filter(({ input }) => input.kind !== 'source');
  const job = importing.find((one) => one.id === chosen);
  const back: Place =
    'runId' in from
      ? { screen: 'run', id: from.runId, looking: true }
      : { screen: 'wizard', id: from.importId };
  return (
    <JobForm
      key={job?.id}
      title={title}
      id={job?.id}
      from={from}
      start={job ? withMappingOf(suggestion.data, job, job.id === id) : suggestion.data}
      back={back}
    >
      {importing.length > 0 && (
        <Select
          label="Save as"
          description={job && 'That job will read its files with this import’s columns and row filter.'}
          inputWrapperOrder={BELOW_THE_BOX}
          data={[
            { value: NEW, label: 'A new job' },
            ...importing.map((one) => ({ value: one.id, label: `Replace ${one.name}` })),
          ]}
          value={job?.id ?? NEW}
          onChange={setChosen}
        />
      )}
    </JobForm>
  );
}

function ScheduleSource() {
  const sources = useCall('sources.list', {});
  const title = 'Schedule a source';
  if (!sources.data) {
    return (
      <Screen title={title}>
        <NotLoaded query={sources} />
      </Screen>
    );
  }
  const [only] = sources.data.length === 1 ? sources.data : [];
  const start = sourceJob(only?.id ?? '', only ? `Refresh ${only.connector.name}`.slice(0, 100) : '');
  return <JobForm title={title} start={start} back={{ screen: 'home' }} />;
}

export function JobScreen({ id, from }: { id?: string; from?: JobOrigin }) {
  const jobs = useCall('jobs.list', {});
  const job = jobs.data?.find((one) => one.id === id);
  if (from && jobs.data) return <SaveAsJob from={from} id={id} jobs={jobs.data} />;
  if (!from && !id) return <ScheduleSource />;
  if (job) return <JobForm title={job.name} id={id} start={job} back={{ screen: 'home', show: id }} />;
  return (
    <Screen title="Job">
      {jobs.data ? (
        <ScreenBody>
          <Notice tone="error">That job has been removed.</Notice>
        </ScreenBody>
      ) : (
        <NotLoaded query={jobs} />
      )}
    </Screen>
  );
}
