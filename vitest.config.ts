import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV } from './tests/support/quick-environment.ts';

Object.assign(process.env, COMPILE_CACHE_ENV);

/** These change their process for good: they load the desktop app or the keychain's addon, or trust a certificate. */
const NEED_OWN_PROCESS = ['tests/{hosts,destinations}/**/*.test.ts', 'core/system/os-keychain.test.ts'];

export default defineConfig({
  test: {
    // Most tests spend their time waiting on sockets and threads, so even two cores can carry four.
    maxWorkers: Math.max(4, availableParallelism() - 1),
    // A CommonJS package is imported as Node would import it.
    deps: { interopDefault: false },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{core,cli,electron,renderer,tests}/**/*.test.ts'],
          exclude: NEED_OWN_PROCESS,
          // One process runs many files, so the engine is loaded and warmed up once.
          isolate: false,
          setupFiles: 'tests/support/reused-threads/setup.ts',
          env: SCRATCH_IN_MEMORY_ENV,
        },
      },
      { extends: true, test: { name: 'alone', include: NEED_OWN_PROCESS } },
    ],
  },
});
