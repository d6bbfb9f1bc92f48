import type { Link } from '../register/people/people.ts';
import { Queries } from './table.ts';

type Columns = [staffId: string, carerKey: number, ...flags: number[]];

/** The other staff IDs by which people have said that each account's carers are known. */
export class LinkStore extends Queries {
  of(accountId: number): Link[] {
    return this.sql<[number], Columns>(
      `SELECT staff_id, carer_key, is_unused, has_come_back, gives_staff_id FROM links
       WHERE account_id = ? ORDER BY staff_id`,
    )
      .raw()
      .all(accountId)
      .map(([staffId, carerKey, isUnused, hasComeBack, givesStaffId]) => ({
        staffId,
        carerKey,
        isUnused: isUnused === 1,
        hasComeBack: hasComeBack === 1,
        givesStaffId: givesStaffId === 1,
      }));
  }

  /** A staff ID leads to one carer, so this replaces any earlier link of the same staff ID. */
  save(accountId: number, { staffId, carerKey, isUnused, hasComeBack, givesStaffId }: Link): void {
    const flags = [isUnused, hasComeBack, givesStaffId].map(Number);
    this.sql('INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?, ?)').run(
      accountId,
      staffId,
      carerKey,
      ...flags,
    );
  }

  /** A row has reached the carer through the link, and has done what was asked when the link was made. */
  noteUsed(accountId: number, staffId: string): void {
    this.sql(
      `UPDATE links SET is_unused = 0, has_come_back = 0, gives_staff_id = 0
       WHERE account_id = ? AND staff_id = ? AND is_unused`,
    ).run(accountId, staffId);
  }

  remove(accountId: number, staffId: string): void {
    this.sql('DELETE FROM links WHERE account_id = ? AND staff_id = ?').run(accountId, staffId);
  }
}
