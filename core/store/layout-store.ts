import type { Layout } from '../input/mapping/layouts.ts';
import { Queries } from './table.ts';

const MAX_LAYOUTS = 100;

/** The layouts that have been mapped before. */
export class LayoutStore extends Queries {
  /** The most recently used first. */
  all(): Layout[] {
    return this.column<string>('SELECT layout FROM layouts ORDER BY rowid DESC').map((json) =>
      JSON.parse(json),
    );
  }

  save(layout: Layout): void {
    this.sql('INSERT OR REPLACE INTO layouts VALUES (?, ?)').run(
      JSON.stringify(layout.columns.toSorted()),
      JSON.stringify(layout),
    );
    this.sql(
      'DELETE FROM layouts WHERE rowid NOT IN (SELECT rowid FROM layouts ORDER BY rowid DESC LIMIT ?)',
    ).run(MAX_LAYOUTS);
  }
}
