import type { Migration } from '../system/sqlite.ts';
import { VERSION_1 } from './migrations/version-1.ts';
import { toVersion2 } from './migrations/version-2.ts';
import { VERSION_3 } from './migrations/version-3.ts';
import { toVersion4 } from './migrations/version-4.ts';
import { toVersion5 } from './migrations/version-5.ts';
import { toVersion6 } from './migrations/version-6.ts';
import { toVersion7 } from './migrations/version-7.ts';
import { toVersion8 } from './migrations/version-8.ts';
import { VERSION_9 } from './migrations/version-9.ts';

/**
 * The store's schema. `MIGRATIONS[n]` takes a database from version n to n + 1. One that has been released is
 * never edited, and so uses none of the code around it: add another, and test it on rows from the version before.
 */
export const MIGRATIONS: Migration[] = [
  VERSION_1,
  toVersion2,
  VERSION_3,
  toVersion4,
  toVersion5,
  toVersion6,
  toVersion7,
  toVersion8,
  VERSION_9,
];
