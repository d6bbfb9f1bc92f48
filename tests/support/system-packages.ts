import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.ts';
import { hasDbus, hasGnomeKeyring, hasLibsecret } from './keyring.ts';

export interface SystemPackage {
  /** As Debian names it. */
  name: string;
  neededBy: 'browser' | 'keychain';
  isInstalled(): boolean;
}

const PACKAGES: SystemPackage[] = [
  { name: 'chromium', neededBy: 'browser', isInstalled: () => findChromium() !== undefined },
  { name: 'gnome-keyring', neededBy: 'keychain', isInstalled: hasGnomeKeyring },
  { name: 'dbus', neededBy: 'keychain', isInstalled: hasDbus },
  { name: 'libsecret-1-0', neededBy: 'keychain', isInstalled: hasLibsecret },
];

/** Only Linux lets a test have a keychain of its own, so no package would help elsewhere. */
export const CAN_TEST_KEYCHAIN = process.platform === 'linux';

export function missingPackages(): SystemPackage[] {
  const wanted = PACKAGES.filter(({ neededBy }) => neededBy !== 'keychain' || CAN_TEST_KEYCHAIN);
  return wanted.filter((wantedPackage) => !wantedPackage.isInstalled());
}

export function canInstallPackages(): boolean {
  return process.getuid?.() === 0 && existsSync('/etc/debian_version');
}

export function installPackages(packages: SystemPackage[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const aptGet = (...args: string[]) => spawnSync('apt-get', ['-qq', ...args], { stdio: 'inherit', env });
  aptGet('update');
  aptGet('install', '--yes', '--no-install-recommends', ...packages.map(({ name }) => name));
}

export function howToInstall(packages: SystemPackage[]): string {
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (process.platform === 'win32') return 'winget install Google.Chrome';
  return `sudo apt-get install ${packages.map(({ name }) => name).join(' ')}`;
}
