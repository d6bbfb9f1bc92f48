import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package is located and never imported, because importing it starts the download.
const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

export function findElectron(): string | undefined {
  const pointer = join(PACKAGE_FOLDER, 'path.txt');
  if (!existsSync(pointer)) return undefined;
  const binary = join(PACKAGE_FOLDER, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

export function downloadElectron(): void {
  const installer = join(PACKAGE_FOLDER, 'install.js');
  spawnSync(process.execPath, [installer], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS });
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
