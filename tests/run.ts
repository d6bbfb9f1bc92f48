// `npm test`: gets the system packages that it can, builds, then runs every test that can run here.
import { spawnSync } from 'node:child_process';
import {
  canInstallPackages,
  howToInstall,
  IS_LINUX,
  installPackages,
  missingPackages,
} from './support/system-packages.ts';

/** Through a shell, because npm's commands are batch files on Windows. */
function passes(command: string): boolean {
  return spawnSync(command, { stdio: 'inherit', shell: true }).status === 0;
}

if (canInstallPackages() && missingPackages().length > 0) installPackages(missingPackages());

const missing = missingPackages();
const leftOut = new Set(missing.map(({ neededBy }) => neededBy));
const advice = `To install what is missing: ${howToInstall(missing)}`;

if (missing.length > 0 && process.env.CI === 'true') {
  console.error(`CI must run the ${[...leftOut].join(' and ')} tests. ${advice}`);
  process.exit(1);
}
if (!passes('npm run -s build')) process.exit(1);

// A failure ends the run, so that its report is the last thing printed.
const passed = passes('vitest run') && (leftOut.has('browser') || passes('playwright test'));

if (missing.length > 0) console.error(`Left out: the ${[...leftOut].join(' and ')} tests. ${advice}`);
if (!IS_LINUX) console.error('Left out: the keychain, S3, SFTP and FTPS tests, which run only on Linux.');
process.exitCode = passed ? 0 : 1;
