import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { CarerSearch } from '../history/carer-search.tsx';
import { ErasedNotice } from '../history/erase.tsx';
import { Screen, ScreenBody } from '../layout/screen.tsx';
import type { Place } from '../navigation/place.ts';
import { RunList } from './run-list.tsx';

export function RunsScreen({ find, erased }: Omit<Extract<Place, { screen: 'runs' }>, 'screen'>) {
  const [view, setView] = useState(find === undefined ? 'runs' : 'carers');
  return (
    <Screen title="Runs">
      <ScreenBody>
        {erased && <ErasedNotice {...erased} />}
        <SegmentedControl
          aria-label="What to look through"
          flex="none"
          w="fit-content"
          data={[
            { value: 'runs', label: 'All runs' },
            { value: 'carers', label: 'Find a carer' },
          ]}
          value={view}
          onChange={setView}
        />
        {view === 'runs' ? <RunList /> : <CarerSearch initial={find} />}
      </ScreenBody>
    </Screen>
  );
}
