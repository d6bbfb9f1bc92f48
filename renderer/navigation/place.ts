import { createContext, useContext } from 'react';

export type Place =
  | { screen: 'home' }
  | { screen: 'wizard'; id: string }
  | { screen: 'runs' }
  | { screen: 'run'; id: string }
  /** `edit` opens a form on arrival: a connection's id, or `new`. */
  | { screen: 'connections'; edit?: string };

export const GoContext = createContext<(place: Place) => void>(() => {
  throw new Error('useGo was called outside the shell');
});

export function useGo() {
  return useContext(GoContext);
}
