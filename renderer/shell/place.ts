import { createContext, useContext } from 'react';
import type { Connector } from '../../core/contract/connector.ts';
import type { AccountRef, CarerFilter } from '../../core/contract/directory.ts';
import type { Erasure } from '../../core/contract/history.ts';
import type { JobOrigin } from '../../core/contract/jobs.ts';

export type Erased = Erasure & { what: string; leftPractice?: boolean };

export type Place =
  /** `show` scrolls to a job. */
  | { screen: 'home'; show?: string }
  | { screen: 'wizard'; id: string }
  /** An import that is only compared with its account, and never sent. */
  | { screen: 'compare'; id: string }
  /** `erased` reports on what has just been erased. */
  | { screen: 'carers'; account?: AccountRef; filter?: CarerFilter; ticked?: number[]; erased?: Erased }
  | { screen: 'runs'; view?: 'corrections'; erased?: Erased }
  /** Someone who is only `looking` is not signed in to OneTouch until they ask to fix the run's rows. */
  | { screen: 'run'; id: string; looking?: boolean; view?: 'held'; staffIdToFix?: string }
  | { screen: 'undo'; id: string }
  /** `back` is where the person came from. */
  | { screen: 'carer'; carer: number; back: Place }
  /** Edits the job `id`, or makes one. `from` supplies its mapping. With neither, it schedules a source. */
  | { screen: 'job'; id?: string; from?: JobOrigin }
  | { screen: 'settings' }
  | { screen: 'sources' }
  /** `extraction` opens one of its runs. */
  | { screen: 'source'; id: string; extraction?: string }
  /** Edits the source `id`, or makes a new one from `start`. */
  | { screen: 'builder'; id: string }
  | { screen: 'builder'; start: Connector }
  /** `edit` opens a form on arrival: a connection's id, or `new`. */
  | { screen: 'connections'; edit?: string };

export const GoContext = createContext<(place: Place) => void>(() => {
  throw new Error('useGo was called outside the shell');
});

export function useGo() {
  return useContext(GoContext);
}
