import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface Figure {
  what: string;
  value: string;
  target?: { text: string; met: boolean };
}

function shown(value: number, unit: string): string {
  return `${value.toLocaleString('en-GB', { maximumFractionDigits: value < 100 ? 2 : 0 })} ${unit}`.trim();
}

export function figure(what: string, value: number, unit: string): Figure {
  return { what, value: shown(value, unit) };
}

export function atMost(limit: number, what: string, value: number, unit: string): Figure {
  return { ...figure(what, value, unit), target: { text: `at most ${limit}`, met: value <= limit } };
}

export function atLeast(limit: number, what: string, value: number, unit: string): Figure {
  return { ...figure(what, value, unit), target: { text: `at least ${limit}`, met: value >= limit } };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'muster-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export interface Cost {
  seconds: number;
  peakMb: number;
}

/** Runs a script from `timed/` in a fresh process, and returns the figures that it prints. */
export async function runTimed<T>(script: string, args: string[]): Promise<T> {
  const path = join(import.meta.dirname, 'timed', script);
  return JSON.parse((await promisify(execFile)(process.execPath, [path, ...args])).stdout);
}

/** The median of three runs. */
export async function costOf(script: string, args: string[], runs = 3): Promise<Cost> {
  const costs: Cost[] = [];
  for (let run = 0; run < runs; run++) costs.push(await runTimed(script, args));
  return {
    seconds: median(costs.map(({ seconds }) => seconds)),
    peakMb: median(costs.map(({ peakMb }) => peakMb)),
  };
}
