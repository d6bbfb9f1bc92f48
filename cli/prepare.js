// npm's `prepare`: builds the command for `npm pack` and for an install from git.
// It is JavaScript because it runs before the Node that can read TypeScript is installed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/** npm hands its own options down in the environment, and these would send the tools somewhere else. */
const OUTER_OPTIONS = /^npm_config_(global|location|prefix|omit|dry_run|allow_scripts|install_links)$/i;

function npm(...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_OPTIONS.test(name)));
  // Standard output is kept for `npm pack`, which prints the tarball's name there.
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { env, stdio: ['ignore', 2, 2] });
}

/**
 * A global install from git leaves a link to npm's temporary clone where the package should go, and then deletes
 * the clone (https://github.com/npm/cli/issues/3692). This puts the folder back. package.json bundles one small
 * dependency for the same reason: npm then unpacks this package before its dependencies, not alongside them.
 */
function removeLinkToClone() {
  const clone = realpathSync('.');
  if (!basename(clone).startsWith('git-clone')) return;
  const root = execFileSync(process.execPath, [process.env.npm_execpath, 'root', '--global']);
  const installed = join(root.toString().trim(), process.env.npm_package_name);
  if (!existsSync(installed) || realpathSync(installed) !== clone) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

removeLinkToClone();
// Such an install also comes without the tools. With no scripts run, the `node` package stays empty.
if (!existsSync('node_modules/rolldown')) npm('ci', '--include=dev', '--ignore-scripts');
npm('run', 'build');
