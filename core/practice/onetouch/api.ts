import { randomUUID } from 'node:crypto';
import { Hono, type MiddlewareHandler } from 'hono';
import type { ListedField } from '../../contract/fields.ts';
import type { Clock } from '../../system/clock.ts';
import { type Behaviour, carerRoutes, type SignedIn } from './carer-routes.ts';
import type { CarerStore } from './carer-store.ts';
import { MASTER_USER, PRACTICE_LISTS, type PracticeUser, RESTRICTED_USER } from './contents.ts';
import { shown } from './read-shape.ts';
import { unauthenticated } from './refusals.ts';
import { bodyOf } from './validation.ts';

const TOKEN_LIFETIME_MS = 15 * 60_000;
const REQUESTS_PER_SECOND = 8;
/** Some lists come bare and some under `data`, since it is not known which OneTouch does. */
const LIST_ROUTES: [field: ListedField, path: string, wrapper?: 'data'][] = [
  ['location', '/general/locations'],
  ['area', '/general/get-areas', 'data'],
  ['position', '/carer/get-positions'],
  ['status', '/carer/statuses', 'data'],
  ['recruitment_source', '/carer/recruitment-sources'],
];

/** The routes are spelt out here, not shared with the client, so that each checks the other. */
export function createApi(store: CarerStore, clock: Clock, behaviour: Behaviour): Hono<SignedIn> {
  const tokens = new Map<PracticeUser, { token: string; expiresMs: number }>();
  const api = new Hono<SignedIn>().use(rateLimit(clock));

  api.post('/auth', async (context) => {
    const { username, password } = await bodyOf(context);
    const user = [MASTER_USER, RESTRICTED_USER].find(
      (one) => one.username === username && one.password === password,
    );
    if (!user) return context.json({ error: 'Invalid credentials' }, 401);
    const token = randomUUID();
    // A user has one token, so this revokes the last.
    tokens.set(user, { token, expiresMs: clock.monotonicMs() + TOKEN_LIFETIME_MS });
    return context.json({ access_token: token, expires_in: TOKEN_LIFETIME_MS / 1000 });
  });

  api.use(async (context, next) => {
    const header = context.req.header('authorization');
    const [user] =
      [...tokens].find(
        ([, { token, expiresMs }]) => header === `Bearer ${token}` && expiresMs > clock.monotonicMs(),
      ) ?? [];
    if (!user) return unauthenticated(context, behaviour.ways);
    context.set('user', user);
    return next();
  });

  api.route('/', carerRoutes(store, clock, behaviour));

  for (const [field, path, wrapper] of LIST_ROUTES) {
    api.get(path, (context) => {
      const { locationId } = context.var.user;
      const entries = PRACTICE_LISTS[field]
        .filter(({ id }) => field !== 'location' || !locationId || id === locationId)
        .map((entry) => ({ ...entry, name: shown(entry.name, field, behaviour.ways) }));
      const key = behaviour.ways.has('named-lists') ? `${field}${field === 'status' ? 'es' : 's'}` : wrapper;
      return context.json(key ? { [key]: entries } : entries);
    });
  }

  // Only sources read these.
  const onePage = (data: object[]) => ({
    data,
    current_page: 1,
    last_page: 1,
    total: data.length,
    next_page_url: null,
  });
  api.get('/tags/view/all', (context) => context.json([{ id: 81, name: 'Driver' }]));
  api.get('/clients/all', (context) =>
    context.json(onePage([{ id: '9001', firstname: 'Clement', lastname: 'Pretendclient' }])),
  );
  api.get('/finance/summary', (context) => {
    const { carer_id, datestart, datefinish } = context.req.query();
    if (!carer_id || !datestart || !datefinish)
      return context.json({ message: 'A carer and two dates are required.' }, 422);
    return context.json(onePage([{ carer_id, date: datestart, hours: 7.5 }]));
  });
  return api;
}

function rateLimit(clock: Clock): MiddlewareHandler {
  let arrivalsMs: number[] = [];
  return async (context, next) => {
    const nowMs = clock.monotonicMs();
    arrivalsMs = arrivalsMs.filter((arrivalMs) => arrivalMs > nowMs - 1000);
    if (arrivalsMs.length >= REQUESTS_PER_SECOND) {
      return context.json({ message: 'Too Many Attempts.' }, 429, { 'retry-after': '1' });
    }
    arrivalsMs.push(nowMs);
    return next();
  };
}
