import type { Link } from '../register/people/people.ts';
import { Queries, Table } from './table.ts';

/** The other staff IDs by which people have said that each account's carers are known. */
export class LinkStore extends Queries {
  readonly #links = new Table<Link, { accountId: number }>(this.database, 'links', {
    boolean: ['isUnused', 'hasComeBack', 'givesStaffId'],
    unread: ['accountId'],
  });

  of(accountId: number): Link[] {
    return this.#links.select('account_id = ? ORDER BY staff_id', accountId);
  }

  /** A staff ID leads to one carer, so this replaces any earlier link of the same staff ID. */
  save(accountId: number, link: Link): void {
    this.#links.save({ ...link, accountId });
  }

  /** A row has reached the carer through the link, and has done what was asked when the link was made. */
  noteUsed(accountId: number, staffId: string): void {
    const used = { isUnused: false, hasComeBack: false, givesStaffId: false };
    this.#links.update({ accountId, staffId, isUnused: true }, used);
  }

  remove(accountId: number, staffId: string): void {
    this.#links.delete({ accountId, staffId });
  }
}
