import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OAuth2Server } from 'oauth2-mock-server';
import { expect, onTestFinished, test } from 'vitest';
import {
  CURSOR,
  inTurn,
  output,
  startApi,
  startSource,
  withIds,
  withStatus,
} from '../../tests/support/test-api.ts';

const ROW = { data: withIds(1) };
const TOKEN = 'made/up+token=';
const base64 = (text) => Buffer.from(text).toString('base64');
const bearer = { connector: { auth: { type: 'bearer' } }, secrets: { token: TOKEN } };
const oauth =
  (type, secrets, more = {}) =>
  (origin) => ({
    connector: { auth: { type, tokenUrl: `${origin}/token`, clientId: 'muster', ...more } },
    secrets,
  });
const refreshing = oauth('oauthRefreshToken', { refreshToken: 'refresh-0' });

test.each([
  [{ type: 'none' }, {}, 'authorization', undefined],
  [{ type: 'basic' }, { username: 'key' }, 'authorization', `Basic ${base64('key:')}`],
  [{ type: 'basic', keyPassword: 'x' }, { username: 'key' }, 'authorization', `Basic ${base64('key:x')}`],
  [
    { type: 'basic' },
    { username: 'ann', password: 'pä:ss ' },
    'authorization',
    `Basic ${base64('ann:pä:ss ')}`,
  ],
  [{ type: 'bearer' }, { token: 'pasted\n' }, 'authorization', 'Bearer pasted'],
  [{ type: 'header', header: 'X-Key' }, { token: 'key' }, 'x-key', 'key'],
  [
    { type: 'header', header: 'Authorization', prefix: 'Token' },
    { token: 'key' },
    'authorization',
    'Token key',
  ],
  [{ type: 'header', header: 'X-Key', prefix: 'token=' }, { token: 'key' }, 'x-key', 'token=key'],
])('%j signs with %j', async (auth, secrets, header, value) => {
  const { run, api } = await startSource(() => ROW, { connector: { auth }, secrets });
  await run();
  expect(api.asked.map(({ headers }) => headers[header])).toEqual([value]);
});

test.each([
  [
    'oauthClientCredentials',
    'body',
    { grant_type: 'client_credentials', client_id: 'muster', client_secret: 'a b&c' },
    undefined,
  ],
  [
    'oauthClientCredentials',
    'basic',
    { grant_type: 'client_credentials' },
    `Basic ${base64('muster:a%20b%26c')}`,
  ],
  [
    'oauthRefreshToken',
    'body',
    { grant_type: 'refresh_token', refresh_token: 'refresh-0', client_id: 'muster', client_secret: 'a b&c' },
    undefined,
  ],
])(
  '%s, with credentials in %s, signs in to an independent server',
  async (type, credentialsIn, fields, authorization) => {
    const server = new OAuth2Server();
    await server.issuer.keys.generate('ES256');
    await server.start(0, '127.0.0.1');
    onTestFinished(() => server.stop());
    const grants = [];
    server.service.on('beforeResponse', ({ body }, request) =>
      grants.push({ body, sent: { ...request.body }, authorization: request.headers.authorization }),
    );
    const setup = oauth(
      type,
      { clientSecret: 'a b&c', refreshToken: 'refresh-0' },
      { credentialsIn, scope: 'read', extraFields: { audience: 'hr' } },
    );
    const { run, api } = await startSource(() => ROW, setup(`http://127.0.0.1:${server.address().port}`));

    expect((await run()).status).toBe('finished');
    expect(grants).toEqual([
      { body: expect.anything(), sent: { ...fields, scope: 'read', audience: 'hr' }, authorization },
    ]);
    expect(api.asked[0].headers.authorization).toBe(`Bearer ${grants[0].body.access_token}`);
    await run();
    expect(grants[1].sent.refresh_token).toBe(grants[0].body.refresh_token);
  },
);

test('an expired token is renewed once for all of the requests that met it', async () => {
  let issued = 0;
  const { run, counts } = await startSource(
    ({ path, headers }) => {
      if (path === '/token') return { access_token: `access-${++issued}` };
      if (path === '/people') return { data: withIds(1, 2, 3, 4, 5) };
      return headers.authorization === 'Bearer access-1' ? withStatus(401) : withIds(1);
    },
    (origin) => ({
      ...oauth('oauthClientCredentials', { clientSecret: 'secret' })(origin),
      endpoint: { transformers: [output('person')] },
      others: [{ name: 'training', dependsOn: 'people', path: '/people/{person}' }],
    }),
  );
  await run();
  expect([issued, await counts()]).toEqual([2, { people: 5, training: 5 }]);
});

test.each([
  [
    () => withStatus(401, { error: 'invalid_client', sent: 'client_secret=a+b%21c' }),
    /refused.*invalid_client.*=\[hidden\]/,
  ],
  [() => ({ token: 'elsewhere' }), /no token at “access_token”\.$/],
  [({ path }) => (path === '/token' ? { access_token: 'access' } : withStatus(401)), /status 401/],
])('a sign-in that gets nowhere ends the run: %#', async (answer, said) => {
  const { run } = await startSource(answer, oauth('oauthClientCredentials', { clientSecret: 'a b!c' }));
  expect((await run()).message).toMatch(said);
});

/** Each refresh token works once. */
function rotating(onData = () => ROW) {
  let issued = 0;
  return ({ path, body }) => {
    if (path !== '/token') return onData();
    if (new URLSearchParams(body).get('refresh_token') !== `refresh-${issued}`) return withStatus(400);
    return { access_token: 'access', refresh_token: `refresh-${++issued}` };
  };
}

test('a rotated refresh token is in the keychain before the next request, and serves after a restart', async () => {
  let held: string[] = [];
  const source = await startSource(
    rotating(() => {
      held = [...source.keychain.held.values()];
      return withStatus(400);
    }),
    refreshing,
  );
  expect(await source.run()).toMatchObject({ status: 'failed', notes: [] });
  expect(held).toContain('refresh-1');
  await source.restart();
  await source.run();
  expect(held).toContain('refresh-2');
});

test('with no keychain, a rotated refresh token is reported, and lasts until Muster closes', async () => {
  const fail = () => Promise.reject(new Error('No keychain'));
  const { run } = await startSource(rotating(), (origin) => ({
    ...refreshing(origin),
    keychain: { get: fail, set: fail, delete: fail },
  }));
  for (const _ of [1, 2])
    expect(await run()).toMatchObject({
      status: 'finished',
      notes: [expect.stringContaining('no keychain')],
    });
});

test('a refresh token’s successor outlives typing the same one again, but not typing another', async () => {
  const { run, change, keychain } = await startSource(rotating(), refreshing);
  await run();
  await change({ secrets: { refreshToken: 'refresh-0' } });
  expect((await run()).status).toBe('finished');
  await change({ secrets: { refreshToken: 'another' } });
  expect([...keychain.held.values()]).toEqual(['{"refreshToken":"another"}']);
});

test('saving keeps the secrets, unless the host or the token URL changed', async () => {
  const { call, id, connector, api, keychain, run } = await startSource(rotating(), refreshing);
  const other = await startApi(() => ROW);
  const save = async (changes, secrets?) =>
    (await call('sources.save', { id, connector: { ...connector, ...changes }, secrets })).secrets;
  expect(await save({ name: 'renamed', baseUrl: `${api.origin}/v2` })).toBe('keychain');
  for (const changes of [{ baseUrl: other.origin }, refreshing(other.origin).connector]) {
    expect(await save({}, { refreshToken: 'refresh-0' })).toBe('keychain');
    await expect(
      call('sources.test', { id, connector: { ...connector, ...changes }, endpoint: 'people' }),
    ).rejects.toThrow('Enter the');
    expect([await save(changes), keychain.held.size]).toEqual(['missing', 0]);
    await expect(run()).rejects.toThrow('Enter the refresh token');
  }
  expect(other.asked).toEqual([]);
});

test('a secret that is not to be remembered takes the old one out of the keychain', async () => {
  const { call, id, connector, keychain } = await startSource(() => ROW, bearer);
  const { secrets } = await call('sources.save', {
    id,
    connector,
    secrets: { token: 'new' },
    remember: false,
  });
  expect([secrets, keychain.held.size]).toEqual(['untilClose', 0]);
});

test.each([
  ['a redirect', (location) => withStatus(302, {}, { location })],
  ['a next link', (next) => ({ data: [], next })],
])('%s takes credentials and headers only to the source’s own origin', async (_, leadTo) => {
  const other = await startApi(() => leadTo(`${api.origin}/back`));
  const { run, api, column } = await startSource(
    ({ path }) => (path === '/back' ? ROW : leadTo(`${other.origin}/away`)),
    {
      endpoint: {
        headers: { 'X-Tenant': 'ours' },
        transformers: [{ type: 'translating', selector: 'next' }],
      },
      connector: { auth: { type: 'header', header: 'X-Key' } },
      secrets: { token: TOKEN },
    },
  );
  await run();
  const signed = ({ asked }) => asked.map(({ headers }) => [headers['x-key'], headers['x-tenant']]);
  expect(signed(other)).toEqual([[undefined, undefined]]);
  expect(signed(api)).toEqual([
    [TOKEN, 'ours'],
    [TOKEN, 'ours'],
  ]);
  expect(await column()).toEqual([1]);
});

test('redirects without end fail the run', async () => {
  const { run } = await startSource(() => withStatus(307, {}, { location: '/again' }));
  expect((await run()).message).toContain('redirected more than 5 times');
});

test.each([
  ['a 400', bearer, () => withStatus(400, { error: `Bad token ${TOKEN}` })],
  ['PHP’s spelling', bearer, () => new Response(`{"error":"${TOKEN.replace('/', '\\/')}"}`, { status: 400 })],
  ['an error that is cut short in it', bearer, () => ({ error: `${'.'.repeat(293)}${TOKEN}` })],
  [
    'a cursor',
    { ...bearer, endpoint: { transformers: [CURSOR] } },
    ({ query }) => (query.cursor ? withStatus(400) : { ...ROW, next: TOKEN }),
  ],
  [
    'a key whose password is x',
    { connector: { auth: { type: 'basic' } }, secrets: { username: TOKEN, password: 'x' } },
    ({ headers }) => withStatus(400, [TOKEN, headers.authorization]),
  ],
])('a secret repeated by %s is in no log, error, preview or history', async (_, setup, answer) => {
  const { run, call, id, connector, home } = await startSource(answer, setup);
  const failed = await run();
  expect(failed.status).toBe('failed');
  const shown = [
    failed,
    await call('extractions.requests', { id: failed.id }),
    await call('sources.test', { id, connector, endpoint: 'people' }),
    await call('sources.list', {}),
    String((await call('sources.exportFile', { id })).bytes),
  ];
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
  expect(/made(\/|\\+\/|%2F)up|bWFkZS91/.exec(JSON.stringify(shown) + stored)?.[0]).toBeUndefined();
});

test('a token that comes back as data is not stored', async () => {
  const token = 'a/long/made-up/token';
  const { run, column } = await startSource(
    inTurn(JSON.stringify({ data: withIds(token) }).replaceAll('/', '\\/')),
    { ...bearer, secrets: { token } },
  );
  await run();
  expect(await column()).toEqual(['[hidden]']);
});
