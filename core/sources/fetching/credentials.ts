import { createHash } from 'node:crypto';
import type { Auth, SourceSecrets } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { redact } from '../../system/http/redaction.ts';
import type { HttpReply, HttpRequest } from '../../system/http/transport.ts';
import type { Vault, VaultEntry } from '../../system/vault.ts';
import { follower, isObject } from '../connector/selectors.ts';
import { parseJson } from './json.ts';

type OAuth = Extract<Auth, { tokenUrl: string }>;
type Headers = Record<string, string>;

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
  return { name: `refresh-${digest}`, recipient: auth.tokenUrl, inKeychain: true };
}

/** Signs a source's requests, and knows every secret that must be kept out of what is shown. */
export class Credentials {
  readonly #auth: Auth;
  readonly #given: SourceSecrets;
  readonly #vault: Vault;
  readonly #note: (text: string) => void;
  readonly #secrets = new Set<string>();
  #headers: Promise<Headers> | undefined;

  constructor(auth: Auth, given: SourceSecrets, vault: Vault, note: (text: string) => void) {
    this.#auth = auth;
    this.#given = given;
    this.#vault = vault;
    this.#note = note;
    const { username, password = '', ...others } = given;
    // With no password, or a stand-in for one such as "x", the user name is the key.
    for (const secret of [...Object.values(others), password.length > 3 ? password : username])
      if (secret) this.#secrets.add(secret);
  }

  get canRenew(): boolean {
    return 'tokenUrl' in this.#auth;
  }

  hide(text: string): string {
    return redact(text, this.#secrets);
  }

  /** For data, in which a short password could also be an ordinary word. */
  hideInData(text: string): string {
    return redact(
      text,
      [...this.#secrets].filter((secret) => secret.length >= 16),
    );
  }

  /** Requests share the same promise until `renew` is called with it, so a token is renewed once for them all. */
  headers(send: (request: HttpRequest) => Promise<HttpReply>): Promise<Headers> {
    this.#headers ??= this.#makeHeaders(send);
    return this.#headers;
  }

  /** An API's own links may repeat its key, which has been hidden in them, so it is always put in afresh. */
  signUrl(url: URL): URL {
    if (this.#auth.type !== 'query') return url;
    const name = encodeURIComponent(this.#auth.parameter);
    const others = url.search
      .slice(1)
      .split('&')
      .filter((pair) => pair && !pair.startsWith(`${name}=`));
    const signed = new URL(url);
    signed.search = [...others, `${name}=${encodeURIComponent(this.#given.token ?? '')}`].join('&');
    return signed;
  }

  renew(refused: Promise<Headers>): void {
    if (this.#headers === refused) this.#headers = undefined;
  }

  async #makeHeaders(send: (request: HttpRequest) => Promise<HttpReply>): Promise<Headers> {
    const auth = this.#auth;
    const { username = '', password, token = '' } = this.#given;
    if ('tokenUrl' in auth) return { authorization: `Bearer ${await this.#fetchToken(auth, send)}` };
    if (auth.type === 'basic')
      return { authorization: this.#basic(username, password || (auth.keyPassword ?? '')) };
    if (auth.type === 'bearer') return { authorization: `Bearer ${token}` };
    if (auth.type !== 'header') return {};
    const prefix = /\w$/.test(auth.prefix ?? '') ? `${auth.prefix} ` : (auth.prefix ?? '');
    return { [auth.header.toLowerCase()]: prefix + token };
  }

  #basic(username: string, password: string): string {
    const encoded = Buffer.from(`${username}:${password}`).toString('base64');
    this.#secrets.add(encoded);
    return `Basic ${encoded}`;
  }

  async #fetchToken(auth: OAuth, send: (request: HttpRequest) => Promise<HttpReply>): Promise<string> {
    const { clientSecret = '' } = this.#given;
    const entry = successorEntry(auth, this.#given);
    const refreshToken = entry && ((await this.#vault.get(entry)) ?? this.#given.refreshToken);
    if (refreshToken) this.#secrets.add(refreshToken);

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
          authorization: this.#basic(encodeURIComponent(auth.clientId), encodeURIComponent(clientSecret)),
        }),
      },
      body: asJson ? JSON.stringify(fields) : new URLSearchParams(fields as Headers).toString(),
    });

    const json = parseJson(reply.text);
    const successor = isObject(json) && json.refresh_token;
    if (entry && typeof successor === 'string' && successor && successor !== refreshToken) {
      this.#secrets.add(successor);
      // Saved before anything else can go wrong, since the old one may already be void.
      const isKept = await this.#vault.save(undefined, entry, { secret: successor, remember: true });
      if (!isKept) this.#note(UNKEPT_TOKEN);
    }
    if (reply.status >= 300)
      refuse(
        'needsSecret',
        `Signing in was refused, with status ${reply.status}: ${this.hide(reply.text).slice(0, 300)}`,
      );
    const token = follower(auth.tokenSelector)(json);
    // This reply is not quoted: it may hold the token under another name.
    if (typeof token !== 'string' || !token)
      refuse('source', `The reply to signing in has no token at “${auth.tokenSelector}”.`);
    this.#secrets.add(token);
    return token;
  }
}
