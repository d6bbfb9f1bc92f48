import { stringify } from 'lossless-json';
import { refuse } from '../../contract/result.ts';
import type { LoggedRequest } from '../../contract/sources.ts';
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

/** Is told of every request that is sent, with the secrets in its URL already hidden. */
export type RequestLog = (request: Omit<LoggedRequest, 'at' | 'endpoint'>) => void;

/** The way to a source's API. It refuses when there is no answer to be had. */
export interface Api {
  baseUrl: string;
  /** Where it points, in a form that is the same from one start to the next. */
  address: string;
  send(request: PageRequest, signal: AbortSignal): Promise<Answered>;
  hide(text: string): string;
  hideInData(text: string): string;
  close(): Promise<void>;
}

/** Talks to any API but OneTouch, at the source's pace and with the writer's retries. */
export function apiClient(
  { baseUrl, address }: Pick<Api, 'baseUrl' | 'address'>,
  requestsPerSecond: number,
  credentials: Credentials,
  log: RequestLog,
  { transport, clock }: FolderServices,
): Api {
  const { hide, hideInData } = credentials;
  const pacer = new Pacer(clock, () => requestsPerSecond || Infinity);

  async function send(first: PageRequest, signal: AbortSignal): Promise<Answered> {
    let request = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answered = await sendSigned(request, signal);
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

  async function sendSigned(page: PageRequest, signal: AbortSignal): Promise<Answered> {
    const { method, url, headers, body } = page;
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
      const request = { ...unsigned, url: new URL(hideInData(url.href)) };
      return { request, reply: await persist(request, 'fresh', signal) };
    }

    for (let renewals = 0; ; renewals++) {
      const signing = credentials.headers((signIn) => persist(signIn, 'signIn', signal));
      const request = {
        ...unsigned,
        url: credentials.signUrl(url),
        headers: { ...plain, ...headers, ...(await signing) },
      };
      const reply = await persist(request, renewals > 0 ? 'followUp' : 'fresh', signal);
      if (reply.status !== 401 || !credentials.canRenew || renewals >= 2) return { request, reply };
      credentials.renew(signing);
    }
  }

  async function persist(request: HttpRequest, first: Priority, signal: AbortSignal): Promise<HttpReply> {
    for (let attempt = 1; ; attempt++) {
      const priority = attempt > 1 && first === 'fresh' ? 'followUp' : first;
      const reply = await pacer.pace(priority, signal, async (left) => {
        const startMs = clock.monotonicMs();
        // A sign-in is never abandoned halfway, since its reply may hold the only refresh token that still works.
        const answer = await transport.send(request, left, first === 'signIn' ? undefined : signal);
        const status = answer.kind === 'reply' ? answer.status : null;
        const durationMs = clock.monotonicMs() - startMs;
        log({ method: request.method, url: hide(request.url.href), status, durationMs });
        return answer;
      });
      if (reply?.kind === 'reply' && (!isBusy(reply.status) || attempt === MAX_ATTEMPTS)) return reply;
      if (!reply || signal.aborted) refuse('cancelled', 'The run was cancelled.');
      if (reply.kind === 'unanswered' && (reply.isFinal || attempt === MAX_ATTEMPTS))
        refuse(
          'source',
          `${request.url.host} gave no usable answer: ${reply.cause}.`,
          reply.isProxySignIn ? 'proxySignIn' : reply.isFinal ? 'source' : 'sourceDown',
        );

      const waitMs = backoffMs(attempt, reply.kind === 'reply' ? askedWaitMs(reply, clock.now()) : 0);
      if (reply.kind === 'reply' && reply.status === 429) pacer.hold(waitMs);
      else await clock.sleep(waitMs, signal);
    }
  }

  return { baseUrl, address, send, hide, hideInData, close: async () => pacer.close() };
}
