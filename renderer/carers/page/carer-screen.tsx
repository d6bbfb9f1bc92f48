import { Stack } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useCall } from '../../shell/engine/calls.ts';
import { type Place, useGo } from '../../shell/place.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { Screen, ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import { CarerCorrections } from '../corrections/corrections.tsx';
import { EraseCarer } from '../erase.tsx';
import { CarerChanges } from './carer-changes.tsx';
import { CarerFacts } from './carer-facts.tsx';
import { CarerLinks } from './carer-links.tsx';

export function CarerScreen({ carer, back }: { carer: number; back: Place }) {
  const go = useGo();
  const query = useCall('history.carer', { carer });
  const person = query.data;
  const writes = useCall('history.carerChanges', { carer });
  const details = useCall('carers.details', { carer });
  const account = person && { name: person.accountName, practice: person.isPractice };
  const { revealed, revealSwitch } = useReveal();
  const file = useDownload('history.exportCarer');
  return (
    <Screen
      title={person?.name || person?.externalId || 'Carer'}
      subtitle={person && (person.externalId ? `Staff ID ${person.externalId}` : 'No staff ID')}
      account={account}
    >
      <ScreenBody>
        <Loaded query={query}>
          {({ isInOneTouch }) => (
            <Stack flex="none" gap={14}>
              <Loaded query={details}>
                {(data) => <CarerFacts details={data} revealed={revealed} revealSwitch={revealSwitch} />}
              </Loaded>
              {isInOneTouch && details.data && <CarerLinks carer={carer} links={details.data.links} />}
              <Loaded query={writes}>
                {(data) => <CarerChanges writes={data} isInOneTouch={isInOneTouch} revealed={revealed} />}
              </Loaded>
              <CarerCorrections carer={carer} />
            </Stack>
          )}
        </Loaded>
      </ScreenBody>
      <ScreenFooter>
        <PlainButton onClick={() => go(back)}>Back</PlainButton>
        {person && (
          <EraseCarer
            carer={person}
            onErased={(erased) =>
              go(back.screen === 'carers' ? { ...back, erased } : { screen: 'runs', erased })
            }
          />
        )}
        <Hint flex={1} ta="right">
          The saved file of changes shows bank, NI and PPS details in full.
        </Hint>
        <PlainButton
          leftSection={<IconDownload size={16} aria-hidden />}
          disabled={!writes.data?.length}
          loading={file.isPending}
          onClick={() => file.mutate({ carer })}
        >
          Save as CSV
        </PlainButton>
      </ScreenFooter>
    </Screen>
  );
}
