import { externalIdOf, type ShownCarer } from '../carers/shown-carer.ts';
import type { ConnectionTest, RouteCheck, RouteName } from '../contract/connections.ts';
import { LISTED_FIELDS } from '../contract/fields.ts';
import { counted } from '../contract/words.ts';
import type { OneTouch, Read, ReadOptions } from './onetouch.ts';
import { ROUTES, routeAdvice } from './routes.ts';

function check(route: RouteName, outcome: RouteCheck['outcome'], detail: string): RouteCheck {
  return { route, label: ROUTES[route].label, outcome, detail };
}

function checkRead<T>(route: RouteName, read: Read<T>, describe: (value: T) => string): RouteCheck {
  if (read.kind === 'read') return check(route, 'ok', describe(read.value));
  return check(route, 'failed', read.kind === 'halted' ? (read.stop?.message ?? 'Cancelled.') : read.message);
}

/** Tries every route that only reads. */
export async function testConnection(oneTouch: OneTouch, signal: AbortSignal): Promise<ConnectionTest> {
  const options = { signal };
  // An API token is not tried until it is used, so the first read is part of signing in.
  const firstPage = await oneTouch.readCarerPage(1, options);
  if (firstPage.kind === 'halted') {
    return { signedIn: false, checks: [checkRead('signIn', firstPage, String)] };
  }

  const lists = LISTED_FIELDS.map(async (field) =>
    checkRead(field, await oneTouch.readList(field, options), (entries) => `${entries.length} found.`),
  );
  const lookup = checkLookup(oneTouch, firstPage.kind === 'read' ? firstPage.value.carers : [], options);
  const onlyReads = 'Not tried, since a test changes nothing.';
  return {
    signedIn: true,
    checks: [
      check(
        'signIn',
        'ok',
        oneTouch.settings.signIn === 'token' ? 'The token was not refused.' : 'Signed in.',
      ),
      checkRead('carers', firstPage, (page) => `${counted(page.carers.length, 'carer')} on the first page.`),
      ...(await Promise.all([lookup, ...lists])),
      check('create', 'notTried', onlyReads),
      check('update', 'notTried', onlyReads),
    ],
  };
}

async function checkLookup(
  oneTouch: OneTouch,
  listed: ShownCarer[],
  options: ReadOptions,
): Promise<RouteCheck> {
  const carer = listed.find((candidate) => externalIdOf(candidate));
  const externalId = carer && externalIdOf(carer);
  if (!carer || !externalId) return check('carer', 'notTried', 'No listed carer has a staff ID to look up.');
  const lookup = await oneTouch.lookUp({ externalId, id: carer.id }, options);
  switch (lookup.kind) {
    case 'found':
      return check('carer', 'ok', 'The right carer came back.');
    case 'missing':
      return check('carer', 'failed', `A listed carer was not found. ${routeAdvice('carer')}`);
    case 'stranger':
      return check('carer', 'failed', `Another carer came back. ${routeAdvice('carer')}`);
    default:
      return checkRead('carer', lookup, String);
  }
}
