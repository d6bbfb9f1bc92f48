// `npm run bench [NAME…]`: measures each figure in docs/performance.md, and fails if one misses its target.
import { spawnSync } from 'node:child_process';
import { arch, cpus } from 'node:os';
import { newKey } from '../../core/system/data-key.ts';
import type { Figure } from './figure.ts';

const BENCHMARKS: Record<string, () => Promise<{ measure(): Promise<Figure[]> }>> = {
  carers: () => import('./carers.ts'),
  extract: () => import('./extract.ts'),
  grid: () => import('./grid.ts'),
  home: () => import('./home.ts'),
  limits: () => import('./limits.ts'),
  matching: () => import('./matching.ts'),
  pace: () => import('./pace.ts'),
  plan: () => import('./plan.ts'),
  rerun: () => import('./rerun.ts'),
  sheets: () => import('./sheets.ts'),
  'start-up': () => import('./start-up.ts'),
  sweep: () => import('./sweep.ts'),
  weekly: () => import('./weekly.ts'),
};

// Every Muster that is started from here is encrypted, and keeps out of the real keychain.
process.env.MUSTER_DATA_KEY = newKey();

async function measureHere(name: string): Promise<void> {
  const load = BENCHMARKS[name];
  if (!load) throw new Error(`The benchmarks are: ${Object.keys(BENCHMARKS).join(', ')}`);
  console.log(`\n${name} (Node ${process.versions.node}, ${cpus().length} ${arch()} cores)`);
  for (const { what, value, target } of await (await load()).measure()) {
    const verdict = target ? `  (target ${target.text}: ${target.met ? 'met' : 'MISSED'})` : '';
    console.log(`  ${what}: ${value}${verdict}`);
    if (target?.met === false) process.exitCode = 1;
  }
}

/**
 * On Linux, a program's peak memory is never reported as less than the size of the process that started it. In a
 * shared process, the memory left by one benchmark would be counted in the next benchmark's figures.
 */
function measureInOwnProcess(name: string): void {
  const { status } = spawnSync(process.execPath, [import.meta.filename, name], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}

const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(BENCHMARKS)) {
  if (wanted.length === 1) await measureHere(name);
  else measureInOwnProcess(name);
}
