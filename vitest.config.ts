import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV } from './tests/support/quick-environment.ts';

Object.assign(process.env, COMPILE_CACHE_ENV);

/** These change their process for good: they load the desktop app or the keychain's addon, or trust a certificate. */
const NEED_OWN_PROCESS = ['tests/{hosts,destinations}/**/*.test.ts', 'core/system/os-keychain.test.ts'];

/** Each of these takes half a minute or more, and would leave the other workers idle if it started late. */
const STARTED_FIRST = ['hosts/package', 'random-faults', 'office-life', 'command/import', 'ways/mixed'];

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const first = STARTED_FIRST.flatMap((name) =>
      files.filter(({ moduleId }) => moduleId.endsWith(`${name}.test.ts`)),
    );
    // A shared process is kept only while the next file can use it, so the isolated files go last.
    const rest = (await super.sort(files)).sort(
      (one, other) => Number(one.project.config.isolate) - Number(other.project.config.isolate),
    );
    return [...new Set([...first, ...rest])];
  }
}

export default defineConfig({
  test: {
    // Most tests spend their time waiting on sockets and threads, so even two cores can carry six.
    maxWorkers: Math.max(6, availableParallelism() - 1),
    // As with the specs, a test that passes only at its second try is still listed, with “retry x1”.
    retry: process.env.CI ? 1 : 0,
    // A CommonJS package is imported as Node would import it.
    deps: { interopDefault: false },
    sequence: { sequencer: SlowestFirst },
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
