// The scripts in this folder are plain JavaScript on the built engine, because running TypeScript would add its
// own time and memory to theirs.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function reportCost(work) {
  const startMs = performance.now();
  await work();
  const seconds = (performance.now() - startMs) / 1000;
  console.log(JSON.stringify({ seconds, peakMb: process.resourceUsage().maxRSS / 1024 }));
}

/** Gives `work` a way to call an engine with an empty data folder, or the one named. */
export async function withEngine(work, folder, dist = join(import.meta.dirname, '../../../dist')) {
  const { createEngine } = await import(join(dist, 'engine.js'));
  const home = folder ?? mkdtempSync(join(tmpdir(), 'muster-bench-'));
  const noKeychain = () => Promise.reject(new Error('Benchmarks keep no secrets'));
  const secrets = { get: noKeychain, set: noKeychain, delete: noKeychain };
  const engine = createEngine({
    home,
    secrets,
    dataKey: process.env.MUSTER_DATA_KEY,
    proxyFor: async () => null,
    resultsFolder: home,
  });
  try {
    await engine.open();
    await work(async (name, input) => {
      const result = await engine.call(name, input);
      if (!result.ok) throw new Error(result.error.message);
      return result.value;
    });
  } finally {
    await engine.close();
    if (!folder) rmSync(home, { recursive: true });
  }
}
