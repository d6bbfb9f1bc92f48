import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { makeFolder, whileHeld } from '../../system/files.ts';
import { type Access, InTheWay, type Remote, temporaryPath, UploadFailure } from './remote.ts';

const CAUSES: [code: RegExp, message: string][] = [
  [/^(ENOSPC|EDQUOT)/, 'The folder’s disk is full. Free some space, then try again.'],
  [
    /^(EACCES|EPERM|EROFS|EBUSY)/,
    'Muster may not write there. Close the file if it is open, check the folder’s permissions, then try again.',
  ],
  [
    /^(EEXIST|ENOTDIR|EISDIR)/,
    'A file or folder of the same name is in the way. Move it, or change the path.',
  ],
  [/^(ENAMETOOLONG|EINVAL|ENOENT)/, 'That disk does not allow the name. Change the path.'],
];

export async function open({ place, signal }: Access<'folder'>): Promise<Remote> {
  // Making the folder again would put files on this computer's disk where a network drive is usually mounted.
  if (!(await stat(place.path).catch(() => null))?.isDirectory()) {
    throw new UploadFailure(
      `The folder ${place.path} is not there. If it is on a network drive, reconnect it, then try again.`,
    );
  }
  return {
    async put(path, bytes, mustBeNew) {
      if (mustBeNew && (await stat(join(place.path, path)).catch(() => null))) throw new InTheWay();
      const temporary = join(place.path, temporaryPath(path));
      // A result file holds carers' details. Anything else is for colleagues to read.
      const mode = /\.csv$/i.test(path) && !place.isShared ? 0o600 : undefined;
      try {
        makeFolder(dirname(temporary));
        await writeFile(temporary, bytes, { flag: 'wx', mode, flush: true, signal });
        await whileHeld(() => rename(temporary, join(place.path, path)));
      } catch (error) {
        await whileHeld(() => rm(temporary, { force: true })).catch(() => {});
        const cause = CAUSES.find(([code]) => code.test((error as NodeJS.ErrnoException).code ?? ''));
        throw cause ? new UploadFailure(cause[1]) : error;
      }
    },
    read: (path) =>
      readFile(join(place.path, path), { signal }).catch(({ code }) =>
        code === 'ENOENT' ? null : Buffer.of(),
      ),
    delete: (path) => whileHeld(() => rm(join(place.path, path))),
  };
}
