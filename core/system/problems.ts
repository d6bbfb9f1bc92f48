import { type Problem, Refusal } from '../contract/result.ts';
import { reportFault } from './faults.ts';

const STORAGE_CAUSES: [code: RegExp, message: string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, 'The disk is full. Free some space, then try again.'],
  [/^SQLITE_BUSY/, 'Another program is holding Muster’s data. Close it, then try again.'],
  [/^(SQLITE_CORRUPT|SQLITE_NOTADB)/, 'Muster’s data is damaged. Close Muster and open it again.'],
  [
    /^(SQLITE_(IOERR|READONLY|CANTOPEN)|EACCES|EPERM|EROFS|EIO|ENOTDIR|EEXIST)/,
    'Muster cannot save to its data folder. Check that the disk has space and that the folder can be written to.',
  ],
];

/** Whatever was thrown, as something to tell a person. Anything but a refusal is also logged. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  reportFault(error);
  const { code, message } = error as NodeJS.ErrnoException;
  const storage = STORAGE_CAUSES.find(([pattern]) => pattern.test(code ?? ''));
  if (storage) return { code: 'storage', message: storage[1] };
  return { code: 'internal', message: `Something went wrong inside Muster: ${message}` };
}
