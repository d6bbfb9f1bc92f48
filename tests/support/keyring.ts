import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';

const POLL_INTERVAL_MS = 50;

export interface Keyring {
  /** Add this to a process's environment, and the keyring is its keychain. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** On Linux, a process with this in its environment finds no keychain. Other systems always have one. */
export const NO_KEYCHAIN_ENV = { DBUS_SESSION_BUS_ADDRESS: 'disabled:' };

export const hasDbus = () => ['dbus-daemon', 'dbus-send'].every(isOnPath);
export const hasGnomeKeyring = () => isOnPath('gnome-keyring-daemon');

export function hasLibsecret(): boolean {
  try {
    return Boolean(createRequire(import.meta.url)('@github/keytar'));
  } catch {
    return false;
  }
}

export function canStartKeyring(): boolean {
  return process.platform === 'linux' && hasDbus() && hasGnomeKeyring() && hasLibsecret();
}

/** Starts a real, empty gnome-keyring with a bus and a home of its own, away from the user's keychain. */
export async function startKeyring(): Promise<Keyring> {
  if (!canStartKeyring())
    throw new Error('A private keyring needs Linux, dbus, gnome-keyring and libsecret.');

  const home = mkdtempSync(join(tmpdir(), 'muster-keyring-'));
  const env = {
    HOME: home,
    XDG_DATA_HOME: join(home, 'data'),
    XDG_RUNTIME_DIR: home,
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, 'bus')}`,
  };
  const daemonEnv = { PATH: process.env.PATH, ...env };
  const daemons: ChildProcess[] = [];

  async function stop(): Promise<void> {
    for (const daemon of daemons.toReversed()) {
      if (daemon.kill()) await once(daemon, 'exit');
    }
    rmSync(home, { recursive: true, force: true });
  }

  try {
    const configFile = join(home, 'bus.conf');
    writeFileSync(configFile, busConfig(env.DBUS_SESSION_BUS_ADDRESS));
    const bus = spawn('dbus-daemon', ['--config-file', configFile, '--nofork', '--print-address'], {
      env: daemonEnv,
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    daemons.push(bus);
    const address = await createInterface(bus.stdout)[Symbol.asyncIterator]().next();
    if (address.done) throw new Error('dbus-daemon did not start.');

    const keyring = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
      env: daemonEnv,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    daemons.push(keyring);
    keyring.stdin.end('password of a throwaway keyring');
    while (!hasDefaultKeyring(daemonEnv)) {
      if (keyring.exitCode !== null || keyring.signalCode) throw new Error('gnome-keyring did not start.');
      await sleep(POLL_INTERVAL_MS);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { env, stop };
}

/** Unlike the usual session bus, this one starts no services, so nothing outlives the test. */
function busConfig(address: string): string {
  return `<busconfig>
    <type>session</type>
    <listen>${address}</listen>
    <policy context="default">
      <allow own="*"/>
      <allow send_destination="*"/>
      <allow receive_sender="*"/>
    </policy>
  </busconfig>`;
}

function hasDefaultKeyring(env: NodeJS.ProcessEnv): boolean {
  const service = [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.secrets',
    '/org/freedesktop/secrets',
  ];
  const question = ['org.freedesktop.Secret.Service.ReadAlias', 'string:default'];
  const { stdout } = spawnSync('dbus-send', [...service, ...question], { env, encoding: 'utf8' });
  return stdout.includes('/collection/');
}

function isOnPath(command: string): boolean {
  return which.sync(command, { nothrow: true }) !== null;
}
