import { isUtf8 } from 'node:buffer';
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import type { Dispatcher } from 'undici';
import type { Clock } from '../clock.ts';
import { verifiedTls } from './trust.ts';

const TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 100 * 1024 * 1024;
const TOO_LARGE = 'its reply was larger than Muster’s limit of 100 MB';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PUT';
  url: URL;
  headers: Record<string, string>;
  body?: string;
}

export interface HttpReply {
  kind: 'reply';
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
  /** It is not UTF-8, and does not say what it is. */
  isGarbled?: true;
}

export interface NoAnswer {
  kind: 'unanswered';
  /** Finishes the sentence "It could not be reached: …". */
  cause: string;
  /** False when no connection was made, so that the request cannot have been applied. */
  left: boolean;
  /** Trying again would only end in the same way. */
  isFinal?: boolean;
  isProxySignIn?: boolean;
}

const UNTRUSTED =
  'this computer does not trust its security certificate, which can happen where an office inspects secure traffic';

const PROXY_SIGN_IN =
  'this network’s proxy wants a sign-in, so ask whoever looks after the network to let Muster through';

const NOT_HTTPS = 'it does not use https at that address, so check the address and its port';

const CAUSES: Record<string, string> = {
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  CERT_HAS_EXPIRED: 'its security certificate has expired, or this computer’s date is wrong',
  ERR_TLS_CERT_ALTNAME_INVALID: 'its security certificate is for another address',
  ERR_SSL_WRONG_VERSION_NUMBER: NOT_HTTPS,
  ERR_SSL_PACKET_LENGTH_TOO_LONG: NOT_HTTPS,
  ECONNREFUSED: 'nothing is answering at that address',
  ENOTFOUND: 'its address could not be found',
  EAI_AGAIN: 'its address could not be found',
  ENETUNREACH: 'this computer has no network connection',
  ECONNRESET: 'the connection was dropped',
  EPIPE: 'the connection was dropped',
  UND_ERR_SOCKET: 'the connection was dropped',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
};

/** The one way out to the network. It never retries and never follows a redirect. */
export class Transport {
  readonly #proxyFor: (url: string) => Promise<string | null>;
  readonly #clock: Clock;
  /** Loaded at the first request, since checking a file needs no network and can use the memory. */
  #undici: Promise<typeof import('undici')> | undefined;
  #plain: Dispatcher | undefined;
  readonly #secure = new Map<string | null, Dispatcher>();

  constructor(proxyFor: (url: string) => Promise<string | null>, clock: Clock) {
    this.#proxyFor = proxyFor;
    this.#clock = clock;
  }

  /** `onLeave` is called as the request is written to an open connection. Only a read may have a `signal`. */
  async send(request: HttpRequest, onLeave: () => void, signal?: AbortSignal): Promise<HttpReply | NoAnswer> {
    const deadline = this.#clock.deadline(TIMEOUT_MS);
    // `AbortSignal.any` would keep each reply in memory for as long as the caller's signal lives.
    const over = new AbortController();
    const end = () => over.abort();
    for (const one of [deadline.signal, signal]) one?.addEventListener('abort', end);
    if (signal?.aborted) end();
    try {
      const dispatcher = await this.#dispatcherFor(request.url).catch(() => null);
      // The error is left out, since it may quote the proxy's password.
      if (!dispatcher) return { kind: 'unanswered', cause: 'the proxy settings cannot be used', left: false };
      return await dispatch(dispatcher, request, over.signal, onLeave);
    } finally {
      signal?.removeEventListener('abort', end);
      deadline.clear();
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#plain, ...this.#secure.values()].map((dispatcher) => dispatcher?.destroy()));
  }

  async #dispatcherFor(url: URL): Promise<Dispatcher> {
    this.#undici ??= import('undici');
    const { Agent, ProxyAgent } = await this.#undici;
    this.#plain ??= new Agent();
    // Plain http only ever goes to this computer, and a proxy could read it.
    if (url.protocol === 'http:') return this.#plain;
    const proxy = await this.#proxyFor(url.href);
    let dispatcher = this.#secure.get(proxy);
    if (!dispatcher) {
      const trust = verifiedTls();
      dispatcher = proxy
        ? new ProxyAgent({ uri: proxy, requestTls: trust, proxyTls: trust })
        : new Agent({ connect: trust });
      this.#secure.set(proxy, dispatcher);
    }
    return dispatcher;
  }
}

/** Some servers compress without being asked, and some older ones do not write UTF-8. */
function withText(reply: HttpReply, sent: Buffer): HttpReply | NoAnswer {
  const encoding = String(reply.headers['content-encoding']).toLowerCase();
  const unpack = encoding === 'br' ? brotliDecompressSync : /gzip|deflate/.test(encoding) && unzipSync;
  try {
    const bytes = unpack && sent.length > 0 ? unpack(sent, { maxOutputLength: MAX_REPLY_BYTES }) : sent;
    const [, stated = ''] = /charset="?([\w-]+)/i.exec(String(reply.headers['content-type'])) ?? [];
    const isOther = !isUtf8(bytes);
    const charset =
      isOther && iconv.encodingExists(stated) ? stated.replace(/^(iso-8859-1|latin1)$/i, 'cp1252') : 'utf-8';
    return {
      ...reply,
      text: iconv.decode(bytes, charset),
      ...(isOther && /^utf-?8$/i.test(charset) && { isGarbled: true }),
    };
  } catch (error) {
    const isFinal = error instanceof RangeError;
    return { kind: 'unanswered', cause: isFinal ? TOO_LARGE : 'its reply was damaged', left: true, isFinal };
  }
}

// undici's `request` hides the moment of sending, which the pace is measured from.
function dispatch(
  dispatcher: Dispatcher,
  { method, url, headers, body }: HttpRequest,
  deadline: AbortSignal,
  onLeave: () => void,
): Promise<HttpReply | NoAnswer> {
  return new Promise((resolve) => {
    const reply: HttpReply = { kind: 'reply', status: 0, headers: {}, text: '' };
    const chunks: Buffer[] = [];
    let bytes = 0;
    let underWay: Dispatcher.DispatchController | undefined;
    const giveUp = (cause: string) =>
      resolve({
        kind: 'unanswered',
        cause,
        left: underWay !== undefined,
        isFinal: [TOO_LARGE, PROXY_SIGN_IN, NOT_HTTPS].includes(cause),
        isProxySignIn: cause === PROXY_SIGN_IN,
      });

    deadline.addEventListener('abort', () => {
      giveUp(`it did not answer in ${TIMEOUT_MS / 1000} seconds`);
      underWay?.abort(deadline.reason);
    });
    dispatcher.dispatch(
      { method, origin: url.origin, path: url.pathname + url.search, headers, body },
      {
        onRequestStart(controller) {
          if (deadline.aborted) return controller.abort(deadline.reason);
          underWay = controller;
          onLeave();
        },
        onResponseStart(_controller, status, replyHeaders) {
          reply.status = status;
          reply.headers = replyHeaders;
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          bytes += chunk.length;
          if (bytes > MAX_REPLY_BYTES) controller.abort(new Error(TOO_LARGE));
        },
        onResponseEnd: () => resolve(withText(reply, Buffer.concat(chunks.splice(0)))),
        onResponseError: (_controller, error: NodeJS.ErrnoException) =>
          giveUp(
            /Proxy response \(407\)/.test(error.message)
              ? PROXY_SIGN_IN
              : (CAUSES[error.code ?? ''] ?? error.message),
          ),
      },
    );
  });
}
