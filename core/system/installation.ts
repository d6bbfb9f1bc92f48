import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

// Tests run this file where it stands. The build puts every module side by side in dist/.
const thisFile = fileURLToPath(import.meta.url);
const fromSource = extname(thisFile) === '.ts';
const root = join(dirname(thisFile), fromSource ? '../..' : '..');

export const VERSION = manifest.version;
export const RESOURCES_FOLDER = join(root, 'resources');
export const ICON_FILE = join(RESOURCES_FOLDER, 'icons', 'icon.png');
export const RENDERER_FOLDER = join(root, 'dist', 'renderer');
export const MANUAL_FOLDER = join(root, 'dist', 'manual');
export const IMPORT_WORKER_FILE = join(
  root,
  fromSource ? 'core/imports/import-worker.ts' : 'dist/import-worker.js',
);
