// npm's `prepare`: builds the command for `npm pack` and for an install from git.
// It is JavaScript because it runs before the Node that can read TypeScript is installed.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** npm hands its own options down in the environment, and these would send the tools somewhere else. */
const OUTER_OPTIONS = /^npm_config_(global|location|prefix|omit|dry_run|allow_scripts|install_links)$/i;

function npm(...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_OPTIONS.test(name)));
  // Standard output is kept for `npm pack`, which prints the tarball's name there.
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { env, stdio: ['ignore', 2, 2] });
}

// A global install from git comes without the tools. With no scripts run, the `node` package stays empty.
if (!existsSync('node_modules/rolldown')) npm('ci', '--include=dev', '--ignore-scripts');
npm('run', 'build');
