import type { ConnectionTest, RouteCheck, RouteName } from '../contract/connections.ts';
import { FIELD_NAMES, FIELDS, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import { counted, listed } from '../contract/words.ts';
import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Lookup, OneTouch } from './onetouch.ts';
import type { Read } from './reads.ts';
import { idsToTry, ROUTES, routeAdvice } from './routes.ts';

const ONLY_READS = 'Not tried, because a test must not change any carer.';

const labels = (fields: Field[]) => listed(fields.map((field) => FIELDS[field].label));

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

  const [someone] = idsToTry(carers);
  const [lookup, ...lists] = await Promise.all([
    someone && oneTouch.lookUp(someone, options),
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
      list.kind === 'read' &&
        !list.value.isWhole &&
        'OneTouch listed fewer carers than it says the account has.',
      ...describeFields(carers, lookup),
      ...describeLearnt(oneTouch),
    ].flatMap((finding) => finding || []),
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

function describeFields(carers: ShownCarer[], lookup: Lookup | undefined) {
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
  ];
}

/** For people who know OneTouch's screens, and not HTTP. */
function describeLearnt({ learnt, isUpdateProved }: OneTouch) {
  const { lookupBy, updateForm, omitted, refusesLargePages, listOmitsSome, expiry } = learnt;
  const by = (isOwn: boolean) => (isOwn ? 'OneTouch’s own ID' : 'their staff ID');
  return [
    lookupBy && `A carer is looked up by ${by(lookupBy === 'id')}.`,
    updateForm && isUpdateProved
      ? `Updates have been seen to reach the right carer, by ${updateForm.includes('{') ? by(updateForm.includes('{id}')) : 'the IDs sent with the details'}.`
      : 'The first time that you send updates, Muster changes one carer and checks the result before sending the rest.',
    omitted === 'kept' && 'An update keeps the fields that it leaves out.',
    omitted === 'emptied' &&
      'An update empties the fields that it leaves out, so Muster stops and asks before changing anyone.',
    learnt.resets &&
      `An update resets ${labels(learnt.resets)} unless it is sent, so Muster always sends it.`,
    learnt.ignores &&
      `OneTouch has ignored a change of ${labels(learnt.ignores)}, so Muster checks each one.`,
    learnt.mergesByEmail &&
      'OneTouch merges a new carer into one with the same email, so Muster does not add such a carer.',
    refusesLargePages && 'The list of carers comes only in small pages, so reading it takes longer.',
    listOmitsSome &&
      'The list leaves some carers out, so Muster looks for each new staff ID before adding it.',
    expiry && 'When a sign-in runs out, OneTouch does not say so plainly. Muster knows to sign in again.',
  ];
}
