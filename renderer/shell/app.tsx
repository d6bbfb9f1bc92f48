import { useCallback, useState } from 'react';
import { CarersScreen } from '../carers/list/carers-screen.tsx';
import { CarerScreen } from '../carers/page/carer-screen.tsx';
import { ConnectionsScreen } from '../connections/connections-screen.tsx';
import { HomeScreen } from '../home/home-screen.tsx';
import { CompareScreen } from '../import/comparing/compare-screen.tsx';
import { WizardScreen } from '../import/wizard/wizard-screen.tsx';
import { JobScreen } from '../jobs/form/job-screen.tsx';
import { JobNews } from '../jobs/job-news.tsx';
import { RunsScreen } from '../runs/list/runs-screen.tsx';
import { RunScreen } from '../runs/page/run-screen.tsx';
import { UndoScreen } from '../runs/undo/undo-screen.tsx';
import { SettingsScreen } from '../settings/settings-screen.tsx';
import { BuilderScreen } from '../sources/builder/builder-screen.tsx';
import { SourcesScreen } from '../sources/list/sources-screen.tsx';
import { SourceScreen } from '../sources/page/source-screen.tsx';
import { AtStart } from './at-start.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { whenFreeToLeave } from './leave-guard.tsx';
import { GoContext, type Place } from './place.ts';
import classes from './shell.module.css';
import { Sidebar } from './sidebar.tsx';

function CurrentScreen({ place }: { place: Place }) {
  switch (place.screen) {
    case 'home':
      return <HomeScreen show={place.show} />;
    case 'wizard':
      return <WizardScreen id={place.id} />;
    case 'compare':
      return <CompareScreen id={place.id} />;
    case 'carers':
      return <CarersScreen {...place} />;
    case 'runs':
      return <RunsScreen view={place.view} erased={place.erased} />;
    case 'run':
      return <RunScreen {...place} />;
    case 'undo':
      return <UndoScreen id={place.id} />;
    case 'carer':
      return <CarerScreen carer={place.carer} back={place.back} />;
    case 'job':
      return <JobScreen id={place.id} from={place.from} />;
    case 'sources':
      return <SourcesScreen />;
    case 'source':
      return <SourceScreen id={place.id} extraction={place.extraction} />;
    case 'builder':
      return <BuilderScreen {...place} />;
    case 'connections':
      return <ConnectionsScreen edit={place.edit} />;
    case 'settings':
      return <SettingsScreen />;
  }
}

export function App() {
  const [place, setPlace] = useState<Place>({ screen: 'home' });
  const go = useCallback((next: Place) => whenFreeToLeave(() => setPlace(next)), []);
  return (
    <GoContext value={go}>
      <div className={classes.shell}>
        <Sidebar place={place} />
        <main>
          {/* The key keeps one import's or run's state from being carried over to the next. */}
          <CrashGuard key={JSON.stringify(place)}>
            <CurrentScreen place={place} />
          </CrashGuard>
        </main>
      </div>
      <AtStart />
      <JobNews key={JSON.stringify(place)} isHome={place.screen === 'home'} />
    </GoContext>
  );
}
