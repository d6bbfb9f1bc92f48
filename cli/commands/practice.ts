import { join } from 'node:path';
import { MASTER_USER, RESTRICTED_USER } from '../../core/practice/onetouch/contents.ts';
import { PRACTICE_DATABASE, startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { markInUse, whileOpening } from '../../core/store/data-folder.ts';
import { unlockFolder } from '../../core/store/folder-key.ts';
import { systemClock } from '../../core/system/clock.ts';
import { readKey } from '../../core/system/data-key.ts';
import { dataFolder } from '../../core/system/folders.ts';
import { osKeychain } from '../../core/system/os-keychain.ts';
import { untilInterrupted } from '../interruption.ts';
import { print, say } from '../report.ts';

export async function servePractice(options: { port?: number; reset?: boolean; way?: Way[] }): Promise<void> {
  const { port, reset, way: ways } = options;
  const [home, given] = [dataFolder(), process.env.MUSTER_DATA_KEY];
  const key = await unlockFolder(home, osKeychain, given ? readKey(given, 'MUSTER_DATA_KEY') : null);
  const presence = whileOpening(home, () => markInUse(home));
  const database = { path: join(home, PRACTICE_DATABASE), key };
  const { baseUrl, carers, close } = await startPracticeOneTouch({
    database,
    clock: systemClock,
    port,
    ways,
  });
  if (reset) carers.reset();
  const interrupted = untilInterrupted();
  const { username, password } = MASTER_USER;
  print({ baseUrl, username, password, restrictedUsername: RESTRICTED_USER.username }, [
    `Base URL: ${baseUrl}`,
    `Username: ${username}`,
    `Password: ${password}`,
    `For a key restricted to one location, sign in as ${RESTRICTED_USER.username}.`,
  ]);
  say('The practice OneTouch is running. Press Ctrl-C to stop it.');
  await interrupted;
  await close();
  presence.release();
}
