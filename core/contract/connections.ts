import { z } from 'zod';
import { byId, call } from './call.ts';

/** The built-in connection to the practice OneTouch. */
export const PRACTICE_CONNECTION_ID = 'practice';
/** It stands for the practice OneTouch's base URL, whose port changes with each start. */
export const PRACTICE_ADDRESS = 'practice';
export const DEFAULT_BASE_URL = 'https://api-uk.onetouchhealth.net/connect/c2/v1';

export const ROUTE_NAMES = [
  'signIn',
  'create',
  'update',
  'carer',
  'carers',
  'location',
  'area',
  'position',
  'status',
  'recruitment_source',
] as const;
export type RouteName = (typeof ROUTE_NAMES)[number];

export interface RouteInfo {
  name: RouteName;
  label: string;
  /** Relative to the base URL. `update` and `carer` take `{external_id}` or `{id}`. */
  path: string;
  /** `seen` in a public client of the API, or `assumed` by Muster in whole or part. */
  grade: 'seen' | 'assumed';
}

const connectionSettingsSchema = z.object({
  name: z.string().trim().min(1).max(200),
  baseUrl: z.string().trim(),
  signIn: z.enum(['password', 'token']),
  /** Empty for an API token. */
  username: z.string().trim(),
  /** A master key needs a location or branch on every write. `unsure` leaves the check to OneTouch. */
  key: z.enum(['master', 'restricted', 'unsure']),
  /** Only the routes that differ from the usual ones. */
  routes: z.partialRecord(z.enum(ROUTE_NAMES), z.string().trim().min(1)),
});
export type ConnectionSettings = z.infer<typeof connectionSettingsSchema>;

export interface Connection extends ConnectionSettings {
  id: string;
  practice: boolean;
  /** Where the password or token is: in the keychain, in memory until Muster closes, or nowhere. */
  secret: 'keychain' | 'untilClose' | 'missing';
}

export interface RouteCheck {
  route: RouteName;
  label: string;
  outcome: 'ok' | 'failed' | 'notTried';
  detail: string;
}

export interface ConnectionTest {
  /** Only once OneTouch has accepted the password or the token. */
  signedIn: boolean;
  /** False when something that every import needs is not working. A list that the login is refused is not that. */
  canImport: boolean;
  /** What is known of how this account's OneTouch behaves, as plain sentences. */
  findings: string[];
  checks: RouteCheck[];
}

const secret = z.string().min(1);

export const connectionCalls = {
  /** The practice connection comes first. */
  'connections.list': call(z.object({})).returns<Connection[]>(),
  'connections.routes': call(z.object({})).returns<RouteInfo[]>(),
  /**
   * Adds a connection or, with `id`, changes one. Leaving `secret` out keeps the stored one, unless the
   * address, user or kind of sign-in changed.
   */
  'connections.save': call(
    connectionSettingsSchema.extend({
      id: z.string().optional(),
      secret: secret.optional(),
      /** False holds the secret in memory only, and takes any earlier one out of the keychain. */
      remember: z.boolean().default(true),
      /** For the command, whose secret is for one run and says nothing about what the app remembers. */
      leavesKeychainAlone: z.boolean().optional(),
    }),
  ).returns<Connection>(),
  /** Supplies a secret that is missing or was refused. */
  'connections.unlock': call(
    byId.extend({ secret, remember: z.boolean().default(true) }),
  ).returns<Connection>(),
  /** Signs in with these in place of the connection's own, until Muster closes. Nothing is stored. */
  'connections.signInAs': call(
    connectionSettingsSchema.pick({ signIn: true, username: true }).extend({ id: z.string(), secret }),
  ).returns<null>(),
  /** Forgets the login, unless a run is using it. Its account, with its runs and carers, stays. */
  'connections.remove': call(byId).returns<null>(),
  /** Signs in and tries every route that only reads. */
  'connections.test': call(byId).returns<ConnectionTest>(),
  /** Puts the practice account back to its first few carers. */
  'practice.reset': call(z.object({})).returns<null>(),
};

export function secretWord({ signIn }: Pick<ConnectionSettings, 'signIn'>): string {
  return signIn === 'token' ? 'API token' : 'password';
}
