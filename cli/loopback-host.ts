import { randomBytes } from 'node:crypto';
import { serveStatic } from '@hono/node-server/serve-static';
import { decode, encode } from '@msgpack/msgpack';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import { timingSafeEqual } from 'hono/utils/buffer';
import { MAX_FILE_BYTES } from '../core/contract/imports.ts';
import type { CallInput, CallName, Client } from '../core/contract/index.ts';
import { fail, type Result } from '../core/contract/result.ts';
import { CONTENT_SECURITY_POLICY } from '../core/system/content-security-policy.ts';
import { RENDERER_FOLDER } from '../core/system/installation.ts';
import { listenOnLoopback } from '../core/system/loopback.ts';

const MEBIBYTE = 1024 * 1024;
/** The largest file, and room for the rest of its call. */
const MAX_CALL_BYTES = MAX_FILE_BYTES + MEBIBYTE;
const RECONNECT_DELAY_MS = 1000;

export interface LoopbackHost {
  /** The address to open. It carries the token, so whoever has it can use the app. */
  url: string;
  close(): Promise<void>;
}

/** Shows the app to a browser on this computer. Throws a `Refusal` when the port cannot be had. */
export async function serveApp(client: Client, options: { port?: number } = {}): Promise<LoopbackHost> {
  const token = randomBytes(24).toString('base64url');
  // The app checks each request against its own address, which is known only once the port has been taken.
  const { origin, close } = await listenOnLoopback(
    { fetch: (request, env) => app.fetch(request, env) },
    options.port,
  );
  const app: Hono = createApp(client, new URL(origin), token);
  return { url: `${origin}/?token=${token}`, close };
}

function createApp(client: Client, address: URL, token: string): Hono {
  const app = new Hono();
  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: 'DENY' }), contentRules);
  app.use(requireOwnOrigin(address));

  // A page cannot add the token to requests for its own scripts and styles, and they hold nobody's data.
  app.get('/assets/*', serveStatic({ root: RENDERER_FOLDER }));

  app.use(requireToken(token));
  app.get('/', serveStatic({ root: RENDERER_FOLDER }));
  app.get('/events', (context) => streamEvents(context, client));
  app.post('/calls/:name', limitCallSize, (context) => answerCall(context, client));
  return app;
}

const contentRules: MiddlewareHandler = (context, next) => {
  context.header('Content-Security-Policy', CONTENT_SECURITY_POLICY);
  context.header('Cache-Control', 'no-store');
  return next();
};

/** Host gives away a site that has pointed its own name at this computer; Origin, any other page. */
function requireOwnOrigin({ host, origin }: URL): MiddlewareHandler {
  return async (context, next) => {
    const caller = context.req.header('Origin') ?? origin;
    return context.req.header('Host') === host && caller === origin
      ? next()
      : context.text('Muster answers only at the address that it printed.', 403);
  };
}

/** The token stays in the address: a cookie would be sent to every other port on this computer. */
function requireToken(token: string): MiddlewareHandler {
  return async (context, next) =>
    (await timingSafeEqual(token, context.req.query('token') ?? ''))
      ? next()
      : context.text('Open the whole address that Muster printed when it last started.', 401);
}

const limitCallSize = bodyLimit({
  maxSize: MAX_CALL_BYTES,
  onError: (context) =>
    reply(context, fail('file', `Muster can read files of up to ${MAX_FILE_BYTES / MEBIBYTE} MB.`)),
});

async function answerCall(context: Context, client: Client): Promise<Response> {
  let input: unknown;
  try {
    input = decode(await context.req.arrayBuffer());
  } catch {
    return reply(context, fail('invalid', 'Muster could not read the request.'));
  }
  // The engine checks both the name and the input.
  const name = context.req.param('name') as CallName;
  return reply(context, await client.call(name, input as CallInput<CallName>));
}

function reply(context: Context, result: Result<unknown>): Response {
  const body = encode(result, { ignoreUndefined: true });
  return context.body(body, 200, { 'Content-Type': 'application/vnd.msgpack' });
}

function streamEvents(context: Context, client: Client): Response {
  return streamSSE(context, async (stream) => {
    const closed = new Promise<void>((resolve) => stream.onAbort(resolve));
    const unsubscribe = client.subscribe((event) => stream.writeSSE({ data: JSON.stringify(event) }));
    await stream.write(`retry: ${RECONNECT_DELAY_MS}\n\n`);
    await closed;
    unsubscribe();
  });
}
