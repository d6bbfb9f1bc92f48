import { Anchor } from '@mantine/core';
import { type Place, useGo } from '../shell/place.ts';

/** A person's name, which leads to their history. */
export function CarerLink({ carer, name, back }: { carer: number; name: string; back: Place }) {
  const go = useGo();
  return (
    <Anchor component="button" size="sm" ta="left" onClick={() => go({ screen: 'carer', carer, back })}>
      {name || 'No name'}
    </Anchor>
  );
}
