import type { EngineEvent } from '../contract/index.ts';
import type { ChosenPaths } from '../system/chosen-paths.ts';
import type { Clock } from '../system/clock.ts';
import type { DataKey } from '../system/data-key.ts';
import type { Transport } from '../system/http/transport.ts';
import type { Vault } from '../system/vault.ts';
import type { Store } from './store.ts';

/** What any part of the engine may use while the data folder is open. */
export interface FolderServices {
  home: string;
  key: DataKey | null;
  locksFolder: string;
  store: Store;
  vault: Vault;
  transport: Transport;
  paths: ChosenPaths;
  clock: Clock;
  /** Aborts when the engine closes. */
  closing: AbortSignal;
  emit(event: EngineEvent): void;
}
