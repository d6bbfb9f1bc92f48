import { type ConnectionTest, type connectionCalls, ROUTE_NAMES } from '../contract/connections.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { Connections } from './connections.ts';
import type { OneTouch } from './onetouch.ts';
import { ROUTES } from './routes.ts';

export function connectionHandlers(
  connections: Connections,
  resetPractice: () => Promise<void>,
  isSending: (connectionId: string) => boolean,
  test: (oneTouch: OneTouch) => Promise<ConnectionTest>,
): Handlers<typeof connectionCalls> {
  return {
    'connections.list': () => connections.list(),
    'connections.routes': () => ROUTE_NAMES.map((name) => ({ name, ...ROUTES[name] })),
    'connections.save': ({ id, secret, remember, leavesKeychainAlone, ...settings }) =>
      connections.save(id, settings, { secret, remember, leavesKeychainAlone }),
    'connections.unlock': ({ id, ...secret }) => connections.unlock(id, secret),
    'connections.signInAs': ({ id, ...credentials }) => connections.signInAs(id, credentials),
    'connections.remove': async ({ id }) => {
      if (isSending(id)) refuse('busy', 'A run is using this login. Wait for it to end, or stop it, first.');
      await connections.remove(id);
    },
    'connections.test': ({ id }) => connections.use(id, test),
    'practice.reset': resetPractice,
  };
}
