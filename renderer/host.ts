import { decode, encode } from '@msgpack/msgpack';
import type { CallInput, CallName, CallOutput, Client, EngineEvent } from '../core/contract/index.ts';
import { fail, type Result } from '../core/contract/result.ts';

declare global {
  interface Window {
    /** Put there by the desktop app's preload. */
    muster?: Client;
  }
}

const LOST = 'Muster is not answering. If it has closed, start it again and open the address that it prints.';
const REFUSED = 'This page is out of date. Open the address that Muster printed when it last started.';

/** Reaches the engine from a browser, through cli/loopback-host.ts. */
function loopbackClient(): Client {
  const token = new URLSearchParams(window.location.search).get('token') ?? '';
  const addressOf = (path: string) => `${path}?${new URLSearchParams({ token })}`;

  // One stream serves every listener, because a browser allows only six connections to a host.
  const listeners = new Set<(event: EngineEvent) => void>();
  new EventSource(addressOf('/events')).onmessage = (message) => {
    const event: EngineEvent = JSON.parse(message.data);
    for (const listener of listeners) listener(event);
  };

  return {
    async call<Name extends CallName>(name: Name, input: CallInput<Name>) {
      const body = encode(input, { ignoreUndefined: true });
      try {
        const response = await fetch(addressOf(`/calls/${name}`), { method: 'POST', body });
        if (!response.ok) return fail('internal', response.status === 401 ? REFUSED : LOST);
        return decode(await response.arrayBuffer()) as Result<CallOutput<Name>>;
      } catch {
        return fail('internal', LOST);
      }
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export const host: Client = window.muster ?? loopbackClient();
