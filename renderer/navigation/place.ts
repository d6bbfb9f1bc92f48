import { createContext, useContext } from 'react';
import type { Connector } from '../../core/contract/connector.ts';
import type { Erasure, HistoryCarer } from '../../core/contract/history.ts';

export type Place =
  | { screen: 'home' }
  | { screen: 'wizard'; id: string }
  /** `find` opens the search for a carer, and `erased` reports on what has just been erased. */
  | { screen: 'runs'; find?: string; erased?: Erasure & { what: string } }
  /** Someone who is only `looking` is not signed in to OneTouch until they ask to fix the run's rows. */
  | { screen: 'run'; id: string; looking?: boolean }
  | { screen: 'undo'; id: string }
  | { screen: 'carer'; carer: HistoryCarer; foundBy: string }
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
