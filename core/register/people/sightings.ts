import type { Carer } from './carer.ts';

/** What one login last learnt about whether a carer is in OneTouch. */
export type Sighting =
  /** The login's last list had the carer. */
  | 'listed'
  /** The login has looked the carer up, or written to them, since its last list. */
  | 'found'
  /** The list lacks the carer, and a lookup could not say whether they are there. */
  | 'unsure'
  /** The list lacks the carer, who has not been looked for since. */
  | 'unlisted'
  /** A lookup that is known to work did not find the carer. */
  | 'missing';

/** From where an account is seen. With no `user`, it is seen through all of its logins together. */
export interface Viewpoint {
  user?: string;
  /** The login's key is for some locations only. */
  isRestricted?: boolean;
  /** The list is known to leave some carers out, such as those who are archived. */
  mayOmit?: boolean;
}

export type Whereabouts =
  | 'here'
  /** Probably in OneTouch, although the list does not show them. A lookup would tell. */
  | 'hidden'
  /** In a location that this login cannot see, or perhaps gone. */
  | 'outOfReach'
  | 'gone';

function isSeen(sighting: Sighting | undefined): boolean {
  return sighting === 'listed' || sighting === 'found' || sighting === 'unsure';
}

/** The one answer to "is this carer still in OneTouch?". A person who never reached OneTouch counts as gone. */
export function whereabouts({ oneTouchId, sightings }: Carer, view: Viewpoint = {}): Whereabouts {
  const all = Object.values(sightings);
  const own = view.user === undefined ? all : [sightings[view.user]];
  if (own.some(isSeen)) return 'here';
  if (oneTouchId === null) return 'gone';
  if (own.includes(undefined) || (view.mayOmit && own.includes('unlisted'))) return 'hidden';
  return view.isRestricted || all.some(isSeen) ? 'outOfReach' : 'gone';
}

/** The login has reached the carer by a lookup or a write. */
export function recordFound({ sightings }: Carer, user: string): void {
  if (sightings[user] !== 'listed') sightings[user] = 'found';
}

/** A list lacks the carer. If the list `coversThem`, what other logins saw earlier is out of date too. */
export function recordUnlisted({ sightings }: Carer, user: string, coversThem: boolean): void {
  for (const login of coversThem ? [user, ...Object.keys(sightings)] : [user])
    if (sightings[login] !== 'missing') sightings[login] = 'unlisted';
}
