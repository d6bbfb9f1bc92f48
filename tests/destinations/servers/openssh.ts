import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findNssWrapper, SSHD } from './programs.ts';
import { freePort, hashPassword, LOOPBACK, SERVER_USER, Workspace } from './workspace.ts';

const USERNAME = 'office';
const PASSWORD = 'correct horse £1';
const PASSPHRASE = 'open sesame';

/** OpenSSH, with one user who exists only for it. `deniedRequests` are SFTP requests that it will not know. */
export async function startOpenSsh(deniedRequests?: string) {
  const space = new Workspace();
  const port = await freePort();
  const files = space.makeFolder('files');
  let keyCount = 0;

  function makeKey(passphrase = '') {
    const file = join(space.folder, `key-${keyCount++}`);
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', file]);
    const listing = execFileSync('ssh-keygen', ['-l', '-f', `${file}.pub`], { encoding: 'utf8' });
    return {
      privateKey: readFileSync(file, 'utf8'),
      publicKey: readFileSync(`${file}.pub`, 'utf8'),
      fingerprint: listing.split(' ')[1] as string,
    };
  }

  const userKey = makeKey(PASSPHRASE);
  const { uid, gid } = SERVER_USER;
  const env = {
    LD_PRELOAD: findNssWrapper() as string,
    NSS_WRAPPER_PASSWD: space.write(
      'passwd',
      `${USERNAME}:${hashPassword(PASSWORD)}:${uid}:${gid}::${files}:/bin/sh\n`,
    ),
    NSS_WRAPPER_GROUP: space.write('group', `${USERNAME}:x:${gid}:\n`),
  };
  const config = space.write(
    'sshd_config',
    `ListenAddress ${LOOPBACK}:${port}
     HostKey ${join(space.folder, 'host-key')}
     AuthorizedKeysFile ${space.write('authorized_keys', userKey.publicKey)}
     PidFile none
     StrictModes no
     UsePAM no
     LogLevel VERBOSE
     DisableForwarding yes
     Subsystem sftp internal-sftp
     ForceCommand internal-sftp ${deniedRequests ? `-P ${deniedRequests}` : ''}`,
  );

  /** Returns the new key's fingerprint, as ssh-keygen gives it. */
  async function startWithNewHostKey(): Promise<string> {
    await space.halt();
    const { privateKey, fingerprint } = makeKey();
    space.write('host-key', privateKey);
    space.log = '';
    await space.launch(SSHD, ['-D', '-e', '-f', config], { port, env });
    return fingerprint;
  }

  return {
    place: { kind: 'sftp', host: LOOPBACK, port, username: USERNAME, signIn: 'password' } as const,
    password: PASSWORD,
    userKey: { ...userKey, passphrase: PASSPHRASE },
    hostKey: await startWithNewHostKey(),
    files,
    space,
    makeKey,
    startWithNewHostKey,
  };
}
