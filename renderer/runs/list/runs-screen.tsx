import { Group, SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { AllCorrections } from '../../carers/corrections/corrections.tsx';
import { ErasedNotice } from '../../carers/erase.tsx';
import { AttemptList } from '../../jobs/attempt-list.tsx';
import { type Place, useGo } from '../../shell/place.ts';
import { ExtractionList } from '../../sources/extraction/extraction-list.tsx';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { ChangesReport } from './changes-report.tsx';
import { RunList } from './run-list.tsx';

export function RunsScreen({ view: opening, erased }: Omit<Extract<Place, { screen: 'runs' }>, 'screen'>) {
  const go = useGo();
  const [view, setView] = useState<string>(opening ?? 'runs');
  return (
    <Screen title="Runs">
      <ScreenBody>
        {erased && <ErasedNotice {...erased} />}
        <Group justify="space-between">
          <SegmentedControl
            aria-label="What to look through"
            flex="none"
            w="fit-content"
            data={[
              { value: 'runs', label: 'Imports' },
              { value: 'jobs', label: 'Job attempts' },
              { value: 'extractions', label: 'Extractions' },
              { value: 'corrections', label: 'Corrections' },
            ]}
            value={view}
            onChange={setView}
          />
          <ChangesReport />
        </Group>
        {view === 'runs' && <RunList />}
        {view === 'jobs' && <AttemptList />}
        {view === 'extractions' && (
          <ExtractionList
            onOpen={({ id, sourceId }) => go({ screen: 'source', id: sourceId, extraction: id })}
          />
        )}
        {view === 'corrections' && <AllCorrections />}
      </ScreenBody>
    </Screen>
  );
}
