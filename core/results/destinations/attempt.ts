import type { Clock } from '../../system/clock.ts';
import { TIMED_OUT } from './failures.ts';
import { type Access, type Remote, UploadFailure } from './remote.ts';

const BASE_LIMIT_MS = 60_000;
/** 20 kB a second, which the slowest office line beats. */
const SLOWEST_BYTES_PER_MS = 20;

/** Each kind is loaded only when it is used, because the SDKs are large. */
async function open(access: Access): Promise<Remote> {
  const { place } = access;
  switch (place.kind) {
    case 'folder':
      return (await import('./folder.ts')).open({ ...access, place });
    case 's3':
      return (await import('./s3.ts')).open({ ...access, place });
    case 'gcs':
      return (await import('./gcs.ts')).open({ ...access, place });
    case 'azure':
      return (await import('./azure.ts')).open({ ...access, place });
    case 'sftp':
      return (await import('./sftp.ts')).open({ ...access, place });
    case 'ftps':
      return (await import('./ftps.ts')).open({ ...access, place });
  }
}

/** Opens a destination for `work`, and ends in time even if the client underneath never settles. */
export async function attempt<T>(
  access: Access,
  clock: Clock,
  byteCount: number,
  work: (remote: Remote) => Promise<T>,
): Promise<T> {
  access.signal.throwIfAborted();
  const deadline = clock.deadline(BASE_LIMIT_MS + Math.ceil(byteCount / SLOWEST_BYTES_PER_MS));
  const over = new AbortController();
  const signal = AbortSignal.any([access.signal, deadline.signal, over.signal]);
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(new UploadFailure(TIMED_OUT)), { once: true });
      open({ ...access, signal })
        .then((remote) => {
          signal.throwIfAborted();
          return work(remote);
        })
        .then(resolve, reject);
    });
  } finally {
    deadline.clear();
    over.abort();
  }
}
