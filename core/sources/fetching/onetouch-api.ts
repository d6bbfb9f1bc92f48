import { refuse } from '../../contract/result.ts';
import { refuseHalted } from '../../onetouch/account-lists.ts';
import type { Lease } from '../../onetouch/logins.ts';
import { unreachable } from '../../onetouch/session.ts';
import type { Clock } from '../../system/clock.ts';
import type { Api, RequestLog } from './api-client.ts';

/** Reads OneTouch through a connection, so that the source shares its token and pace with any import. */
export function oneTouchApi(
  address: string,
  { oneTouch, release }: Lease,
  log: RequestLog,
  clock: Clock,
): Api {
  const { baseUrl } = oneTouch.settings;
  return {
    baseUrl,
    address,
    async send({ url }, signal) {
      if (url.origin !== new URL(baseUrl).origin)
        refuse('source', `OneTouch led to another address, ${url.origin}, which Muster will not follow.`);
      const request = { method: 'GET' as const, url, headers: { authorization: 'Bearer [hidden]' } };
      const startMs = clock.monotonicMs();
      const answer = await oneTouch.get(url, signal);
      if (answer.kind === 'halted') refuseHalted(answer);
      const status = answer.kind === 'unanswered' ? null : answer.kind === 'accepted' ? 200 : answer.status;
      log({ method: 'GET', url: url.href, status, durationMs: clock.monotonicMs() - startMs });
      if (answer.kind === 'unanswered') refuseHalted(unreachable(answer));
      const text = JSON.stringify(answer.kind === 'accepted' ? answer.body : { error: answer.message });
      return { request, reply: { kind: 'reply', status: status ?? 0, headers: {}, text } };
    },
    // The session has hidden its secrets already.
    hide: (text) => text,
    hideInData: (text) => text,
    close: release,
  };
}
