import type { Clock } from '../../system/clock.ts';
import { TIMED_OUT } from './failures.ts';
import { type Access, type Remote, UploadFailure } from './remote.ts';
import { remotePathProblem } from './remote-path.ts';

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

/** Ends in time even if the client underneath never settles. `work`'s signal aborts when it ends, however that is. */
export async function inTime<T>(
  limitMs: number,
  clock: Clock,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer.throwIfAborted();
  const deadline = clock.deadline(limitMs);
  const over = new AbortController();
  const signal = AbortSignal.any([outer, deadline.signal, over.signal]);
  try {
    return await new Promise<T>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(new UploadFailure(TIMED_OUT)), { once: true });
      work(signal).then(resolve, reject);
    });
  } finally {
    deadline.clear();
    over.abort();
  }
}

/** Opens a destination for `work`. */
export function attempt<T>(
  access: Access,
  clock: Clock,
  byteCount: number,
  work: (remote: Remote) => Promise<T>,
): Promise<T> {
  const limitMs = BASE_LIMIT_MS + Math.ceil(byteCount / SLOWEST_BYTES_PER_MS);
  return inTime(limitMs, clock, access.signal, async (signal) => {
    const remote = await open({ ...access, signal });
    signal.throwIfAborted();
    const put: Remote['put'] = (path, ...rest) => {
      const problem = remotePathProblem(path);
      return problem ? Promise.reject(new UploadFailure(problem)) : remote.put(path, ...rest);
    };
    return work({ ...remote, put });
  });
}
