import { stringify } from 'lossless-json';
import { refuse } from '../../contract/result.ts';
import type { FolderServices } from '../../store/folder-services.ts';
import { Pacer, type Priority } from '../../system/http/pacer.ts';
import { askedWaitMs, backoffMs, isBusy, MAX_ATTEMPTS } from '../../system/http/retry.ts';
import type { HttpReply, HttpRequest } from '../../system/http/transport.ts';
import type { Credentials } from './credentials.ts';
import type { PageRequest } from './page-request.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** A reply, with the request that it finally answered. */
export interface Answered {
  request: HttpRequest;
  reply: HttpReply;
}

export type RequestLog = (
  request: Pick<HttpRequest, 'method' | 'url'>,
  status: number | null,
  durationMs: number,
) => void;

/** The way to a source's API. It refuses when there is no answer to be had. */
export interface Api {
  baseUrl: string;
  /** Where it points, in a form that is the same from one start to the next. */
  address: string;
  send(request: PageRequest, signal: AbortSignal, log: RequestLog): Promise<Answered>;
  hide(text: string): string;
  hideInData(text: string): string;
  close(): Promise<void>;
}

/** Talks to any API but OneTouch, at the source's pace and with the writer's retries. */
export function apiClient(
  { baseUrl, address }: Pick<Api, 'baseUrl' | 'address'>,
  requestsPerSecond: number,
  credentials: Credentials,
  { transport, clock }: FolderServices,
): Api {
  const pacer = new Pacer(clock, () => requestsPerSecond || Infinity);

  async function send(first: PageRequest, signal: AbortSignal, log: RequestLog): Promise<Answered> {
    let request = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answered = await sendSigned(request, signal, log);
      const { status, headers } = answered.reply;
      if (
        !REDIRECTS.includes(status) ||
        typeof headers.location !== 'string' ||
        !URL.canParse(headers.location, request.url.href)
      )
        return answered;
      const url = new URL(headers.location, request.url);
      request = status >= 307 ? { ...request, url } : { ...request, url, method: 'GET', body: undefined };
    }
    return refuse('source', `The API redirected more than ${MAX_REDIRECTS} times running.`);
  }

  async function sendSigned(
    { method, url, headers, body }: PageRequest,
    signal: AbortSignal,
    log: RequestLog,
  ): Promise<Answered> {
    const base = new URL(baseUrl);
    if (url.protocol !== 'https:' && url.protocol !== base.protocol)
      refuse('source', 'The API led to an address that is not https, which Muster will not follow.');
    const plain = {
      accept: 'application/json',
      'user-agent': 'Muster',
      ...(body && { 'content-type': 'application/json' }),
    };
    const unsigned = { method, url, headers: plain, body: body && stringify(body) };
    // Whatever a link or a redirect says, only the source's own origin gets its credentials and headers.
    if (url.origin !== base.origin) {
      const request = { ...unsigned, url: new URL(credentials.hideInData(url.href)) };
      return { request, reply: await persist(request, 'fresh', signal, log) };
    }

    for (let renewals = 0; ; renewals++) {
      // A sign-in is never abandoned halfway, since its reply may hold the only refresh token that still works.
      const signing = credentials.headers((signIn) => persist(signIn, 'signIn', signal, log, false));
      const request = {
        ...unsigned,
        url: credentials.signUrl(url),
        headers: { ...plain, ...headers, ...(await signing) },
      };
      const reply = await persist(request, renewals > 0 ? 'followUp' : 'fresh', signal, log);
      if (reply.status !== 401 || !credentials.canRenew || renewals >= 2) return { request, reply };
      credentials.renew(signing);
    }
  }

  async function persist(
    request: HttpRequest,
    first: Priority,
    signal: AbortSignal,
    log: RequestLog,
    mayAbandon = true,
  ): Promise<HttpReply> {
    for (let attempt = 1; ; attempt++) {
      const reply = await pacer.pace(
        attempt > 1 && first === 'fresh' ? 'followUp' : first,
        signal,
        async (left) => {
          const startMs = clock.monotonicMs();
          const answer = await transport.send(request, left, mayAbandon ? signal : undefined);
          log(request, answer.kind === 'reply' ? answer.status : null, clock.monotonicMs() - startMs);
          return answer;
        },
      );
      if (reply?.kind === 'reply' && (!isBusy(reply.status) || attempt === MAX_ATTEMPTS)) return reply;
      if (!reply || signal.aborted) refuse('cancelled', 'The run was cancelled.');
      if (reply.kind === 'unanswered' && (reply.isFinal || attempt === MAX_ATTEMPTS))
        refuse('source', `${request.url.host} gave no usable answer: ${reply.cause}.`);

      const waitMs = backoffMs(attempt, reply.kind === 'reply' ? askedWaitMs(reply, clock.now()) : 0);
      if (reply.kind === 'reply' && reply.status === 429) pacer.hold(waitMs);
      else await clock.sleep(waitMs, signal);
    }
  }

  return {
    baseUrl,
    address,
    send,
    hide: (text) => credentials.hide(text),
    hideInData: (text) => credentials.hideInData(text),
    close: async () => pacer.close(),
  };
}
