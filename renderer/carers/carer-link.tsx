import type { Place } from '../shell/place.ts';
import { GoLink } from '../ui/buttons.tsx';

/** A person's name, which leads to their history. */
export function CarerLink({ carer, name, back }: { carer: number; name: string; back: Place }) {
  return <GoLink to={{ screen: 'carer', carer, back }}>{name || 'No name'}</GoLink>;
}
