import { asksWho, type Hold, isForSheet, isWaiting, keepsField } from '../../../core/contract/plan.ts';

/** The holds of a row that still need an answer. None does once a person has said not to send the row. */
export function waitingHolds(holds: Hold[]): Hold[] {
  return holds.some((hold) => hold.decision === 'skip' && !keepsField(hold)) ? [] : holds.filter(isWaiting);
}

export interface RowQuestion {
  /** What an answer is for: one hold about fields, or all the look-alikes of a new row together. */
  only: string;
  hold: Hold;
}

/** What a person's own line asks, or has asked. */
export function questionsOf(holds: Hold[]): RowQuestion[] {
  const waiting = waitingHolds(holds);
  const own = holds.filter((hold) => !isForSheet(hold) && (!isWaiting(hold) || waiting.includes(hold)));
  const groups = Map.groupBy(own, (hold) => (keepsField(hold) ? hold.key : hold.kind));
  return [...groups].flatMap(([only, alike]) => {
    const hold = alike.find(isWaiting) ?? alike[0];
    const message = `${alike.length} carers in OneTouch look like this row. The likeliest is first.`;
    return hold ? { only, hold: alike.length > 1 && hold.candidate ? { ...hold, message } : hold } : [];
  });
}

/**
 * The rows that can be answered "Same person" together. Each agrees in every detail with its only look-alike, who is
 * a current carer and looks like no other row.
 */
export function exactMatches<Row extends { holds: Hold[] }>(rows: Row[]): Row[] {
  const byCarer = Map.groupBy(
    rows.flatMap(({ holds }) => holds),
    ({ candidate }) => candidate?.carer,
  );
  return rows.filter(({ holds }) => {
    const [hold, another] = holds.filter(asksWho);
    if (!hold?.candidate || another || !waitingHolds(holds).includes(hold)) return false;
    const { carer, isExact, isArchived } = hold.candidate;
    return isExact && !isArchived && byCarer.get(carer)?.length === 1;
  });
}
