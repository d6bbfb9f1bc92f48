import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { AllCorrections } from '../corrections/all-corrections.tsx';
import { CarerSearch } from '../history/carer-search.tsx';
import { ErasedNotice } from '../history/erase.tsx';
import { Screen, ScreenBody } from '../layout/screen.tsx';
import { type Place, useGo } from '../navigation/place.ts';
import { ExtractionList } from '../sources/extraction/extraction-list.tsx';
import { RunList } from './run-list.tsx';

export function RunsScreen({
  view: opening,
  find,
  erased,
}: Omit<Extract<Place, { screen: 'runs' }>, 'screen'>) {
  const go = useGo();
  const [view, setView] = useState(opening ?? (find === undefined ? 'runs' : 'carers'));
  return (
    <Screen title="Runs">
      <ScreenBody>
        {erased && <ErasedNotice {...erased} />}
        <SegmentedControl
          aria-label="What to look through"
          flex="none"
          w="fit-content"
          data={[
            { value: 'runs', label: 'Imports' },
            { value: 'extractions', label: 'Extractions' },
            { value: 'carers', label: 'Find a carer' },
            { value: 'corrections', label: 'Corrections' },
          ]}
          value={view}
          onChange={setView}
        />
        {view === 'runs' && <RunList />}
        {view === 'extractions' && (
          <ExtractionList
            onOpen={({ id, sourceId }) => go({ screen: 'source', id: sourceId, extraction: id })}
          />
        )}
        {view === 'carers' && <CarerSearch initial={find} />}
        {view === 'corrections' && <AllCorrections />}
      </ScreenBody>
    </Screen>
  );
}
