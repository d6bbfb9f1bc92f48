import { createHash } from 'node:crypto';
import type { Auth, SourceSecrets } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { redact } from '../../system/http/redaction.ts';
import { isBusy } from '../../system/http/retry.ts';
import type { HttpReply, HttpRequest } from '../../system/http/transport.ts';
import type { Vault, VaultEntry } from '../../system/vault.ts';
import { follower, isObject, parseJson } from '../connector/selectors.ts';

type OAuth = Extract<Auth, { tokenUrl: string }>;
type Headers = Record<string, string>;
type Send = (request: HttpRequest) => Promise<HttpReply>;
export type Credentials = ReturnType<typeof credentialsFor>;

const UNKEPT_TOKEN =
  'The API replaced the refresh token, and there is no keychain to keep the new one in. ' +
  'It lasts until Muster closes; after that, a new refresh token will be needed.';

/**
 * Where the successor of a refresh token is kept. It is found from the token that the person gave, so it serves
 * wherever that came from: the keychain, the environment, or a form that has not been saved yet.
 */
export function successorEntry(auth: Auth, { refreshToken }: SourceSecrets): VaultEntry | null {
  if (auth.type !== 'oauthRefreshToken') return null;
  const digest = createHash('sha256').update(`${auth.tokenUrl}\n${refreshToken}`).digest('hex').slice(0, 24);
  return { owner: `refresh-${digest}`, recipient: auth.tokenUrl, inKeychain: true };
}

/** Signs a source's requests, and knows every secret that must be kept out of what is shown. */
export function credentialsFor(auth: Auth, given: SourceSecrets, vault: Vault, note: (text: string) => void) {
  const { username = '', password = '', ...others } = given;
  const { token = '', clientSecret = '' } = others;
  // With no password, or a stand-in for one such as "x", the username is the key.
  const secrets = new Set(
    [...Object.values(others), password.length > 3 ? password : username].filter(Boolean),
  );
  let currentHeaders: Promise<Headers> | undefined;

  const hide = (text: string) => redact(text, secrets);

  /** For data, in which a short password could also be an ordinary word. */
  function hideInData(text: string): string {
    const longSecrets = [...secrets].filter((secret) => secret.length >= 16);
    return redact(text, longSecrets);
  }

  /** Requests share the same promise until `renew` is called with it, so a token is renewed once for them all. */
  function headers(send: Send): Promise<Headers> {
    currentHeaders ??= makeHeaders(send);
    return currentHeaders;
  }

  function renew(refused: Promise<Headers>): void {
    if (currentHeaders === refused) currentHeaders = undefined;
  }

  /** An API's own links may repeat its key, which has been hidden in them, so it is always put in afresh. */
  function signUrl(url: URL): URL {
    if (auth.type !== 'query') return url;
    const name = encodeURIComponent(auth.parameter);
    const pairs = url.search.slice(1).split('&');
    const otherPairs = pairs.filter((pair) => pair && !pair.startsWith(`${name}=`));
    const signed = new URL(url);
    signed.search = [...otherPairs, `${name}=${encodeURIComponent(token)}`].join('&');
    return signed;
  }

  async function makeHeaders(send: Send): Promise<Headers> {
    if ('tokenUrl' in auth) return { authorization: `Bearer ${await fetchToken(auth, send)}` };
    if (auth.type === 'basic')
      return { authorization: basic(username, password || (auth.keyPassword ?? '')) };
    if (auth.type === 'bearer') return { authorization: `Bearer ${token}` };
    if (auth.type !== 'header') return {};
    const prefix = /\w$/.test(auth.prefix ?? '') ? `${auth.prefix} ` : (auth.prefix ?? '');
    return { [auth.header.toLowerCase()]: prefix + token };
  }

  function basic(username: string, password: string): string {
    const encoded = Buffer.from(`${username}:${password}`).toString('base64');
    secrets.add(encoded);
    return `Basic ${encoded}`;
  }

  async function fetchToken(auth: OAuth, send: Send): Promise<string> {
    const entry = successorEntry(auth, given);
    const refreshToken = entry && ((await vault.get(entry)) ?? given.refreshToken);
    if (refreshToken) secrets.add(refreshToken);

    const asBasic = auth.credentialsIn === 'basic';
    const fields = {
      ...(refreshToken
        ? { grant_type: 'refresh_token', refresh_token: refreshToken }
        : { grant_type: 'client_credentials' }),
      ...(!asBasic && { client_id: auth.clientId, ...(clientSecret && { client_secret: clientSecret }) }),
      ...(auth.scope && { scope: auth.scope }),
      ...auth.extraFields,
    };
    const asJson = auth.bodyFormat === 'json';
    const reply = await send({
      method: 'POST',
      url: new URL(auth.tokenUrl),
      headers: {
        accept: 'application/json',
        'content-type': asJson ? 'application/json' : 'application/x-www-form-urlencoded',
        ...(asBasic && {
          authorization: basic(encodeURIComponent(auth.clientId), encodeURIComponent(clientSecret)),
        }),
      },
      body: asJson ? JSON.stringify(fields) : new URLSearchParams(fields as Headers).toString(),
    });

    const json = parseJson(reply.text);
    const successor = isObject(json) && json.refresh_token;
    if (entry && typeof successor === 'string' && successor && successor !== refreshToken) {
      secrets.add(successor);
      // Saved before anything else can go wrong, since the old one may already be void.
      const isKept = await vault.save(undefined, entry, { secret: successor, remember: true });
      if (!isKept) note(UNKEPT_TOKEN);
    }
    if (reply.status >= 300)
      refuse(
        'needsSecret',
        `Signing in was refused, with status ${reply.status}: ${hide(reply.text).slice(0, 300)}`,
        isBusy(reply.status) ? 'sourceDown' : 'sourceSignIn',
      );
    const accessToken = follower(auth.tokenSelector)(json);
    // This reply is not quoted: it may hold the token under another name.
    if (typeof accessToken !== 'string' || !accessToken)
      refuse('source', `The reply to signing in has no token at “${auth.tokenSelector}”.`);
    secrets.add(accessToken);
    return accessToken;
  }

  return { canRenew: 'tokenUrl' in auth, hide, hideInData, headers, renew, signUrl };
}
