import { createHash } from 'node:crypto';
import { FIELD_NAMES } from '../contract/fields.ts';
import type { Import } from '../contract/imports.ts';
import type { RunOptions } from '../contract/runs.ts';
import { columnKeys } from '../input/mapping/layouts.ts';
import type { RunSetup } from '../store/run-store.ts';

/** What an import's own choices say about its run. */
export function setupOf(
  { mapping, dateOrders, resendAll, sendHeld }: Import,
  { failedFile: _failed, writtenFile: _written, ...settings }: RunOptions,
  archives: boolean,
): Omit<RunSetup, 'lists' | 'resultPaths' | 'sendAs' | 'layout' | 'sinceSequence'> {
  const orders = Object.values(dateOrders);
  return {
    ...settings,
    resendAll,
    sendHeld,
    finder: mapping.find(({ finds }) => finds)?.field,
    fields: FIELD_NAMES.filter(
      (field) => mapping.some((mapped) => mapped.field === field) || (archives && field === 'status'),
    ),
    dateOrder: orders.length > 0 && orders.every((order) => order === 'mdy') ? 'mdy' : 'dmy',
  };
}

/** Tells one input from another by its headings. */
export function layoutKey({ columns }: Import): string {
  const headings = columnKeys(columns.map(({ heading }) => heading)).sort();
  return createHash('sha256').update(JSON.stringify(headings)).digest('base64url').slice(0, 12);
}
