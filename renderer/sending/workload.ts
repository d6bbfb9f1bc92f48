import type { Import } from '../../core/contract/imports.ts';
import type { Review } from '../../core/contract/review.ts';
import { counted } from '../../core/contract/words.ts';
import { figure } from '../wording/figures.ts';

/** An update looks the carer up first. */
const REQUESTS_PER_UPDATE = 2;

/** What a send would do, in carers. */
export interface Workload {
  adds: number;
  changes: number;
  /** Rows that may be either, when there is no plan to say which. */
  unsure: number;
  /** Carers who are looked up, and written to only if there is then something to change. */
  uncompared: number;
  archives: number;
  unchanged: number;
  held: number;
}

const NOTHING: Workload = {
  adds: 0,
  changes: 0,
  unsure: 0,
  uncompared: 0,
  archives: 0,
  unchanged: 0,
  held: 0,
};
const UNPLANNED = { create: 'adds', update: 'changes', upsert: 'unsure' } as const;

export function workloadOf({ operation }: Import, { plan, counts }: Review): Workload {
  if (!plan) return { ...NOTHING, [UNPLANNED[operation]]: counts.ready };
  const { new: adds, changed: changes, unchanged, uncompared, held } = plan.counts;
  return { ...NOTHING, adds, changes, unchanged, uncompared, held, archives: plan.archives };
}

export function rowsToSend({ adds, changes, unsure }: Workload): number {
  return adds + changes + unsure;
}

/** The most that there could be. */
export function writesOf(workload: Workload): number {
  return rowsToSend(workload) + workload.uncompared + workload.archives;
}

/** The fewest that there could be, and the most. */
export function requestsOf(workload: Workload): { least: number; most: number } {
  const most = workload.adds + (writesOf(workload) - workload.adds) * REQUESTS_PER_UPDATE;
  return { least: most - workload.uncompared, most };
}

/** "Add 212, change 9, leave 1,779 as they are". */
export function workloadInWords(workload: Workload, account: string): string {
  const { adds, changes, unsure, uncompared, archives, unchanged } = workload;
  const carers = writesOf(workload) + unchanged;
  if (adds === carers) return `Add ${counted(adds, 'carer')} to ${account}`;
  if (changes === carers) return `Change ${counted(changes, 'carer')} in ${account}`;
  if (uncompared === carers) return `Compare ${counted(uncompared, 'carer')} with ${account}`;
  const words = [
    adds > 0 && `add ${figure(adds)}`,
    changes > 0 && `change ${figure(changes)}`,
    unsure > 0 && `add or change ${figure(unsure)}`,
    uncompared > 0 && `compare ${figure(uncompared)}`,
    archives > 0 && `archive ${figure(archives)}`,
    // A leaver's own row can be unchanged, and they are not left as they are.
    unchanged > 0 &&
      (archives > 0
        ? `with ${counted(unchanged, 'row')} unchanged`
        : `leave ${figure(unchanged)} as they are`),
  ]
    .filter(Boolean)
    .join(', ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
