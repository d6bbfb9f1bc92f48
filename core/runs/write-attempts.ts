import type { Exchange } from '../contract/runs.ts';
import type { WriteOptions } from '../onetouch/onetouch.ts';
import { type Busy, type Rejected, readWrite } from '../onetouch/replies.ts';
import { type Attempt, type Halted, unreachable } from '../onetouch/session.ts';
import type { Priority } from '../system/http/pacer.ts';
import { MAX_ATTEMPTS } from '../system/http/retry.ts';
import type { RowContext } from './row-context.ts';
import type { RowResult } from './row-result.ts';

const NO_CONFIRMATION = 'OneTouch answered without confirming the change.';

type Ending =
  | { kind: 'written'; id: string | null }
  | Rejected
  /** OneTouch was busy at every attempt. */
  | Busy
  | Halted
  /** `beforeResend` found out what had happened. */
  | { kind: 'settled'; result: RowResult };

export interface Attempts {
  ending: Ending;
  /** A request that did not end in success, in this session or an earlier one, may have been applied all the same. */
  inDoubt: boolean;
  exchange?: Exchange;
}

interface Write {
  send(options: WriteOptions): Promise<Attempt>;
  priority: Priority;
  wasInDoubt?: boolean;
  /** Called before another attempt when an earlier one may have been applied. A result ends the attempts. */
  beforeResend?(): Promise<RowResult | null>;
}

/** A write in doubt is checked by looking its carer up, unless a fault such as a refused sign-in has halted requests. */
export function isWorthLookingUp({ ending, inDoubt }: Attempts): boolean {
  return inDoubt && !(ending.kind === 'halted' && ending.stop);
}

/** Sends a write until it gets a definite answer or runs out of attempts. Its intent must be on disk already. */
export async function attemptWrite(
  { oneTouch, sending }: Pick<RowContext, 'oneTouch' | 'sending'>,
  write: Write,
): Promise<Attempts> {
  let mayHaveLanded = false;
  let exchange: Exchange | undefined;
  const end = (ending: Ending): Attempts => ({
    ending,
    inDoubt: write.wasInDoubt || mayHaveLanded,
    exchange,
  });

  for (let attempt = 1; ; attempt++) {
    const priority = attempt === 1 ? write.priority : 'followUp';
    const answer = await write.send({ priority, signal: sending, attempt });
    if (answer.kind === 'halted') return end(answer);
    exchange = answer.exchange;

    if (answer.kind === 'accepted') {
      const written = readWrite(answer.body);
      if (written) return end({ kind: 'written', id: written.id });
      mayHaveLanded = true;
      return end({ kind: 'rejected', status: 200, message: NO_CONFIRMATION, details: {} });
    }
    if (answer.kind === 'rejected') {
      // A row that broke one of OneTouch's queries may have got through an earlier one.
      mayHaveLanded ||= answer.status >= 500;
      return end(answer);
    }

    mayHaveLanded ||= answer.kind === 'busy' ? answer.status !== 429 : answer.left;
    if (attempt === MAX_ATTEMPTS) return end(answer.kind === 'busy' ? answer : unreachable(answer));
    await oneTouch.backOff(answer, attempt, sending);
    const result = mayHaveLanded && !sending.aborted ? await write.beforeResend?.() : null;
    if (result) return end({ kind: 'settled', result });
  }
}
