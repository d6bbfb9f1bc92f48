import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'rolldown';
import { buildManual } from './electron/manual/build-manual.ts';
import manifest from './package.json' with { type: 'json' };

const DIST = 'dist';
const CHUNK_PREFIX = 'chunk-';

/** What is installed beside the bundles. Anything else that they import is copied into them. */
const INSTALLED_PACKAGES = ['electron', ...Object.keys(manifest.dependencies)];

function isInstalled(specifier: string): boolean {
  return INSTALLED_PACKAGES.some((name) => specifier === name || specifier.startsWith(`${name}/`));
}

/** `cleanDir` would also remove dist/renderer, which Vite builds. */
const removeOldChunks: Plugin = {
  name: 'remove-old-chunks',
  writeBundle(_options, bundle) {
    for (const file of readdirSync(DIST)) {
      if (file.startsWith(CHUNK_PREFIX) && !(file in bundle)) rmSync(join(DIST, file), { force: true });
    }
  },
};

const makeCommandExecutable: Plugin = {
  name: 'make-command-executable',
  writeBundle: () => chmodSync(manifest.bin.muster, 0o755),
};

const includeManual: Plugin = {
  name: 'include-manual',
  writeBundle: () => buildManual(join(DIST, 'manual')),
};

export default defineConfig([
  {
    input: {
      muster: 'cli/muster.ts',
      'import-worker': 'core/imports/import-worker.ts',
      // For the benchmarks, which measure the code as it ships.
      engine: 'core/engine.ts',
      'electron-main': 'electron/main.ts',
    },
    platform: 'node',
    external: isInstalled,
    // Each thread loads only the libraries that it uses.
    treeshake: { moduleSideEffects: 'no-external' },
    transform: { target: 'node20.19' },
    plugins: [removeOldChunks, makeCommandExecutable, includeManual],
    // Flat, because core/system/installation.ts finds the installed files from whichever chunk it lands in.
    output: { dir: DIST, format: 'esm', chunkFileNames: `${CHUNK_PREFIX}[name]-[hash].js` },
  },
  {
    input: 'electron/preload.ts',
    external: ['electron'],
    // A sandboxed preload must be one CommonJS file.
    output: { file: join(DIST, 'preload.cjs'), format: 'cjs' },
  },
]);
