import type { ConnectionTest, RouteCheck, RouteName } from '../contract/connections.ts';
import { FIELD_NAMES, FIELDS, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import { counted, listed } from '../contract/words.ts';
import { externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';
import { describeLearnt } from './knowledge.ts';
import type { Lookup, OneTouch } from './onetouch.ts';
import type { Read } from './reads.ts';
import { isAwkward, ROUTES, routeAdvice } from './routes.ts';

const ONLY_READS = 'Not tried, because a test must not change any carer.';

function check(route: RouteName, outcome: RouteCheck['outcome'], detail: string): RouteCheck {
  return { route, label: ROUTES[route].label, outcome, detail };
}

function checkRead<T>(route: RouteName, read: Read<T>, describe: (value: T) => string): RouteCheck {
  if (read.kind === 'read') return check(route, 'ok', describe(read.value));
  return check(route, 'failed', read.kind === 'halted' ? (read.stop?.message ?? 'Cancelled.') : read.message);
}

/** Tries every route that only reads, and says what that showed. `record` is given the list, if it can be read. */
export async function testConnection(
  oneTouch: OneTouch,
  signal: AbortSignal,
  record: (carers: ShownCarer[]) => void,
): Promise<ConnectionTest> {
  const options = { signal };
  const notSignedIn = (why: Read<unknown>) => ({
    signedIn: false,
    canImport: false,
    findings: [],
    checks: [checkRead('signIn', why, String)],
  });
  const list = (await oneTouch.signIn(signal)) ?? (await oneTouch.readCarers(options));
  if (list.kind === 'halted') return notSignedIn(list);
  const carers = list.kind === 'read' ? list.value.carers : [];
  if (list.kind === 'read') record(carers);

  const someone = carers.find((carer) => externalIdOf(carer) && !isAwkward(externalIdOf(carer) ?? ''));
  const [lookup, ...lists] = await Promise.all([
    someone && oneTouch.lookUp({ externalId: externalIdOf(someone) ?? '', id: someone.id }, options),
    ...LISTED_FIELDS.map(async (field) => ({ field, read: await oneTouch.readList(field, options) })),
  ]);
  const reads = [list, ...lists.map(({ read }) => read)];
  // An API token is not tried until it is used, so only an answer shows that it was accepted.
  const isToken = oneTouch.settings.signIn === 'token';
  if (isToken && reads.every(({ kind }) => kind !== 'read')) return notSignedIn(list);

  const isDown = reads.some(
    (read) => read.kind === 'halted' || (read.kind === 'unreadable' && read.cause === 'down'),
  );
  return {
    signedIn: true,
    canImport: !isDown && (list.kind === 'read' || list.cause === 'refused'),
    findings: [
      ...(list.kind === 'read' && !list.value.isWhole
        ? ['OneTouch listed fewer carers than it says the account has.']
        : []),
      ...describeFields(carers, lookup),
      ...describeLearnt({ ...oneTouch.learnt, ...(!oneTouch.isUpdateProved && { updateForm: undefined }) }),
    ],
    checks: [
      check('signIn', 'ok', isToken ? 'The token was accepted.' : 'Signed in.'),
      checkRead('carers', list, () => `${counted(carers.length, 'carer')} found.`),
      checkLookup(lookup),
      ...lists.map(({ field, read }) => checkRead(field, read, (entries) => `${entries.length} found.`)),
      check('create', 'notTried', ONLY_READS),
      check('update', 'notTried', ONLY_READS),
    ],
  };
}

function checkLookup(lookup: Lookup | undefined): RouteCheck {
  if (!lookup) return check('carer', 'notTried', 'Muster has no staff ID from the list to look up.');
  switch (lookup.kind) {
    case 'found':
      return check('carer', 'ok', 'The right carer came back.');
    case 'missing':
      return check('carer', 'failed', `A listed carer was not found. ${routeAdvice('carer')}`);
    case 'stranger':
    case 'renumbered':
      return check('carer', 'failed', `Another carer came back. ${routeAdvice('carer')}`);
    default:
      return checkRead('carer', lookup, String);
  }
}

function describeFields(carers: ShownCarer[], lookup: Lookup | undefined): string[] {
  const labels = (fields: Field[]) => listed(fields.map((field) => FIELDS[field].label));
  const inList = FIELD_NAMES.filter((field) => carers.some(({ fields }) => fields[field]));
  const whole = lookup?.kind === 'found' ? lookup.carer.fields : null;
  const never = FIELD_NAMES.filter(
    (field) => whole && !whole[field] && !inList.includes(field) && field !== 'unique_email',
  );
  return [
    inList.length > 0 &&
      `The list of carers shows ${labels(inList)}. For anything else, each carer is looked up.`,
    never.length > 0 &&
      `A carer’s own record did not show ${labels(never)}. For these, Muster knows only what it has sent.`,
  ].flatMap((finding) => finding || []);
}
