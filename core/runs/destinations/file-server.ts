import { DROPPED } from './failures.ts';
import { foldersOf, InTheWay, type Remote, temporaryPath, UploadFailure } from './remote.ts';

export const MAY_NOT_WRITE =
  'The server would not take the file. Check that this user may write to that folder, and that it has space.';

/** The steps that SFTP and FTPS have in common. */
export interface FileServer {
  makeFolder(path: string): Promise<unknown>;
  write(path: string, bytes: Buffer): Promise<unknown>;
  /** Null when the server says that it is not a file, or will not say. */
  sizeOf(path: string): Promise<number | null>;
  rename(from: string, to: string): Promise<unknown>;
  delete(path: string): Promise<unknown>;
}

const ignore = () => {};

export function remoteOn(server: FileServer): Remote {
  return {
    async put(path, bytes, mustBeNew) {
      if (mustBeNew && (await server.sizeOf(path)) !== null) throw new InTheWay();
      // Servers do not agree on how to say that a folder is there already. If one is not, the write fails.
      for (const folder of foldersOf(path)) await server.makeFolder(folder).catch(ignore);
      const temporary = temporaryPath(path);
      try {
        await server.write(temporary, bytes);
        // An FTP server takes a data connection that was cut short for the end of the file.
        const size = await server.sizeOf(temporary);
        if (size !== null && size !== bytes.length) throw new UploadFailure(DROPPED);
        await replace(server, temporary, path);
      } catch (error) {
        await server.delete(temporary).catch(ignore);
        throw error;
      }
    },
    delete: (path) => server.delete(path),
  };
}

/** Some servers will not rename over a file. The older one is then kept until the new one is in place. */
async function replace(server: FileServer, temporary: string, path: string): Promise<void> {
  try {
    await server.rename(temporary, path);
  } catch (refusal) {
    if ((await server.sizeOf(path)) === null) throw refusal;
    const older = temporaryPath(path, 'old');
    await server.rename(path, older);
    try {
      await server.rename(temporary, path);
    } catch (error) {
      await server.rename(older, path).catch(ignore);
      throw error;
    }
    await server.delete(older).catch(ignore);
  }
}
