import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import type { DestinationKind, DestinationPlace } from '../../contract/destinations.ts';

export interface Credentials {
  secret: string;
  passphrase?: string;
}

/** Everything that one attempt needs. */
export interface Access<Kind extends DestinationKind = DestinationKind> extends Credentials {
  place: Extract<DestinationPlace, { kind: Kind }>;
  hostKey: string | null;
  proxyFor(url: string): Promise<string | null>;
  /** Aborted when the attempt ends, however it ends. Whatever was opened is closed then. */
  signal: AbortSignal;
}

/** A destination that is ready for files. */
export interface Remote {
  /** Makes missing folders, and replaces an older file only once the new one is whole. With `mustBeNew`, an older file is `InTheWay`. */
  put(path: string, bytes: Buffer, mustBeNew: boolean): Promise<void>;
  /** Null if nothing is there. Servers lack this, since Muster asks them for no right to read. */
  read?(path: string): Promise<Buffer | null>;
  delete(path: string): Promise<unknown>;
}

/** A failure that a kind has recognised. Its message says what happened and what to do. */
export class UploadFailure extends Error {}

export class InTheWay extends UploadFailure {
  constructor() {
    super('A file that Muster did not write has that name. Move it, or change the path.');
  }
}

export class UnconfirmedHostKey extends UploadFailure {
  readonly hostKey: string;

  constructor(message: string, hostKey: string) {
    super(message);
    this.hostKey = hostKey;
  }
}

/** A name beside `path` that a program collecting *.csv passes over. Some servers forbid a leading dot. */
export function temporaryPath(path: string, ending = 'part'): string {
  return posix.join(posix.dirname(path), `muster-${randomBytes(6).toString('hex')}.${ending}`);
}

/** The folders that `path` is in, outermost first. */
export function foldersOf(path: string): string[] {
  const parts = path.split('/').slice(0, -1);
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'));
}

export function contentTypeOf(path: string): string {
  return path.toLowerCase().endsWith('.csv') ? 'text/csv; charset=utf-8' : 'text/plain; charset=utf-8';
}
