import { useState } from 'react';
import { useCall } from '../../shell/engine/calls.ts';
import type { Place } from '../../shell/place.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { ErasedNotice } from '../erase.tsx';
import { AccountChoice, likeliestAccount } from './account-choice.tsx';
import { ListedCarers } from './carer-list.tsx';

export function CarersScreen({
  account: opening,
  filter,
  ticked,
  erased,
}: Extract<Place, { screen: 'carers' }>) {
  const query = useCall('carers.accounts', {});
  const [picked, setPicked] = useState(opening);
  const accounts = query.data ?? [];
  const chosen = accounts.find(({ account }) => account === picked) ?? likeliestAccount(accounts);
  return (
    <Screen title="Carers" account={typeof chosen?.account === 'string' ? chosen : null}>
      <ScreenBody>
        {erased && <ErasedNotice {...erased} />}
        {chosen ? (
          <ListedCarers
            key={chosen.account}
            account={chosen.account}
            opening={chosen.account === opening ? { filter, ticked: erased ? [] : ticked } : {}}
          >
            <AccountChoice
              aria-label="Account"
              w={190}
              accounts={accounts}
              value={chosen.account}
              onChange={setPicked}
            />
          </ListedCarers>
        ) : (
          <NotLoaded query={query} />
        )}
      </ScreenBody>
    </Screen>
  );
}
