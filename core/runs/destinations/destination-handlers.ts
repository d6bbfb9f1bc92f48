import type { destinationCalls } from '../../contract/destinations.ts';
import type { Handlers } from '../../contract/index.ts';
import type { Destinations } from './destinations.ts';

export function destinationHandlers(
  destinations: Destinations,
  closing: AbortSignal,
): Handlers<typeof destinationCalls> {
  return {
    'destinations.list': () => destinations.list(),
    'destinations.save': (input) => destinations.save(input),
    'destinations.remove': ({ id }) => destinations.remove(id),
    'destinations.unlock': ({ id, ...credentials }) => destinations.unlock(id, credentials),
    'destinations.test': ({ id }) => destinations.test(id, closing),
    'destinations.confirmHostKey': ({ id, hostKey }) => destinations.confirmHostKey(id, hostKey),
  };
}
