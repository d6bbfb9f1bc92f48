import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { onTestFinished } from 'vitest';
import type { DestinationPlace } from '../../core/contract/destinations.ts';
import { Refusal } from '../../core/contract/result.ts';
import { type DestinationServices, Destinations } from '../../core/runs/destinations/destinations.ts';
import { openStore } from '../../core/store/store.ts';
import { ChosenPaths } from '../../core/system/chosen-paths.ts';
import { systemClock } from '../../core/system/clock.ts';
import { newId } from '../../core/system/ids.ts';
import { Vault } from '../../core/system/vault.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { memoryKeychain } from '../support/test-engine.ts';
import { type RelayOptions, startRelay } from './servers/relay.ts';

export const NEVER_STOPPED = new AbortController().signal;
export const SMALL_FILE = Buffer.from('Staff ID,Name\r\nS1,Siân Testa\r\n');
export const BIG_FILE = randomBytes(1_500_000);
export const PART_WAY = { dropAfterBytes: 300_000 };
export const NESTED_PATH = '2026-12-31/Siân’s run #1/failed 100%.csv';

/** One computer's destinations, on a real database. It ends with the test. */
export function openOffice(services: Partial<DestinationServices> = {}, home = scratchFolder()) {
  const store = openStore(home);
  onTestFinished(() => store.close());
  const keychain = memoryKeychain();
  const paths = new ChosenPaths(undefined);
  const destinations = new Destinations(store.destinations, {
    vault: new Vault(keychain),
    paths,
    clock: systemClock,
    proxyFor: async () => null,
    ...services,
  });

  async function add(place: DestinationPlace, secret?: string, passphrase?: string) {
    const { id, name } = await destinations.save({
      name: newId(),
      place,
      secret,
      passphrase,
      remember: true,
    });
    const test = () => destinations.test(id, NEVER_STOPPED);
    return {
      id,
      name,
      test,
      send: (path: string, bytes: Uint8Array, signal = NEVER_STOPPED, mustBeNew = false) =>
        destinations.use(id, bytes.length, signal, (remote) =>
          remote.put(path, Buffer.from(bytes), mustBeNew),
        ),
      confirmHostKey: async () => destinations.confirmHostKey(id, (await test()).unconfirmedHostKey ?? ''),
    };
  }
  return { home, keychain, paths, destinations, add };
}

/** The message of the `Refusal` that `work` must end in. */
export async function refusalOf(work: Promise<unknown>): Promise<string> {
  const outcome = await work.catch((error) => error);
  if (outcome instanceof Refusal) return outcome.message;
  throw new Error('It was not refused.', { cause: outcome });
}

export async function relayTo(port: number, options?: RelayOptions) {
  const relay = await startRelay(port, options);
  onTestFinished(relay.stop);
  return relay;
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => relative(folder, join(file.parentPath, file.name)).replaceAll(sep, '/'))
    .sort();
}
