import { type Context, Hono } from 'hono';
import { archivedStatuses } from '../../contract/fields.ts';
import type { Clock } from '../../system/clock.ts';
import type { CarerStore, PracticeCarer, Write } from './carer-store.ts';
import { PRACTICE_LISTS, type PracticeUser } from './contents.ts';
import { fullRecord, listRow } from './read-shape.ts';
import { queryError, refusal } from './refusals.ts';
import { storedValues } from './tidying.ts';
import { bodyOf, validate } from './validation.ts';
import type { Ways } from './ways.ts';

const USUAL_PAGE = 100;
const LARGEST_PAGE = 500;
const REPLICA_LAG_MS = 4000;
const ARCHIVED_IDS = archivedStatuses(PRACTICE_LISTS).map(({ id }) => id);

export type SignedIn = { Variables: { user: PracticeUser } };

export interface Behaviour {
  ways: Ways;
  /** The most carers that a page can hold. */
  largestPage?: number;
}

/** The routes that create, update, show and list carers. */
export function carerRoutes(store: CarerStore, clock: Clock, behaviour: Behaviour): Hono<SignedIn> {
  const { ways } = behaviour;
  const routes = new Hono<SignedIn>();
  const notFound = (context: Context) => context.json({ error: 'Carer not found' }, 404);
  let recentWrites: (Write & { atMs: number })[] = [];

  /** Reads the account without the writes that have yet to reach a lagging replica. */
  function fromReplica<T>(read: () => T): T {
    recentWrites = recentWrites.filter(({ atMs }) => atMs > clock.monotonicMs() - REPLICA_LAG_MS);
    return recentWrites.length > 0 ? store.readBefore(recentWrites, read) : read();
  }

  function visibleCarer(context: Context<SignedIn>, key: unknown, isOwnId: boolean) {
    const carer = isOwnId ? store.withId(Number(key)) : store.find(String(key ?? ''));
    const { locationId } = context.var.user;
    return !locationId || carer?.values.location === locationId ? carer : undefined;
  }

  /** Updates the given carer, or else creates one. */
  function write(context: Context<SignedIn>, body: Record<string, unknown>, carer?: PracticeCarer): Response {
    const { values, errors, isIncomplete } = validate(body, context.var.user, store, carer?.id);
    if (Object.keys(errors).length > 0) {
      if (ways.has('redirects-rejections')) return context.redirect(new URL('/', context.req.url).href);
      return ways.has('query-error') && !isIncomplete
        ? queryError(context, body, carer?.id)
        : refusal(context, ways, errors);
    }
    const stored = storedValues(values, ways, carer?.values);
    const [sameEmail] = ways.has('merges-by-email') ? store.withEmail(String(values.primary_email)) : [];
    const before = carer ?? sameEmail;
    if (carer && ways.has('blanks-omitted')) store.replace(carer.id, stored);
    else if (before) store.change(before.id, carer ? stored : { ...stored, external_id: undefined });
    const id = before?.id ?? store.add(stored);
    if (ways.has('lagging-replica'))
      recentWrites.push({ id, before, after: store.withId(id), atMs: clock.monotonicMs() });
    const success = ways.has('success-as-text') ? 'true' : true;
    return context.json(ways.has('wraps-in-data') ? { success, data: { id } } : { success, id });
  }

  routes.post('/carer/create', async (context) => write(context, await bodyOf(context)));

  const updatePath = ways.has('update-in-body') ? '/carer/update' : '/carer/update/:key';
  const updateMethod = ways.has('update-by-put') ? 'PUT' : 'POST';
  routes.all(updatePath, async (context) => {
    const { method } = context.req;
    if (method !== updateMethod) {
      const message = `The ${method} method is not supported for this route. Supported methods: ${updateMethod}.`;
      return context.json({ message }, 405, { allow: updateMethod });
    }
    const body = await bodyOf(context);
    const isOwnId = ways.has('own-id-update');
    const key = context.req.param('key') ?? (isOwnId ? body.id : body.external_id);
    const carer = visibleCarer(context, key, isOwnId);
    return carer ? write(context, body, carer) : notFound(context);
  });

  routes.get('/carer/get/:key', (context) => {
    const key = context.req.param('key');
    const carer = fromReplica(() => visibleCarer(context, key, ways.has('own-id-lookup')));
    if (!carer) return notFound(context);
    const record = fullRecord(carer, ways);
    return context.json(ways.has('wraps-in-data') ? { data: record } : record);
  });

  routes.get('/carers/all', (context) => fromReplica(() => carerPage(context, store, behaviour)));
  return routes;
}

/** Answers a request for a page of the carer list. */
function carerPage(context: Context<SignedIn>, store: CarerStore, behaviour: Behaviour): Response {
  const { ways, largestPage = LARGEST_PAGE } = behaviour;
  const asked = (name: string) => Math.max(0, Number.parseInt(context.req.query(name) ?? '', 10) || 0);
  const usualPage = Math.min(USUAL_PAGE, largestPage);
  if (ways.has('refuses-page-size') && asked('per_page') > usualPage) {
    return refusal(context, ways, { per_page: [`The per page must not be greater than ${usualPage}.`] });
  }
  const size = ways.has('ignores-page-size')
    ? usualPage
    : Math.min(asked('per_page') || usualPage, largestPage);
  const page = asked('page') || 1;
  const offset = (page - 1) * size;

  const { locationId } = context.var.user;
  const filter = { locationId, withoutStatuses: ways.has('hides-archived') ? ARCHIVED_IDS : [] };
  const total = store.count(filter);
  const carers = store.list({ ...filter, offset, limit: size });
  // As when rows tie in the sort order, and the database settles the tie differently for each page.
  if (ways.has('shifting-list') && page > 1 && carers.length > 0) {
    carers.splice(0, 1, ...store.list({ ...filter, offset: offset - 1, limit: 1 }));
  }

  const list = { [ways.has('named-lists') ? 'carers' : 'data']: carers.map((carer) => listRow(carer, ways)) };
  const lastPage = Math.max(1, Math.ceil(total / size));
  // Laravel's links drop the rest of the query, `per_page` included, unless they are told to keep it.
  const link = (to: number) =>
    to >= 1 && to <= lastPage ? new URL(`?page=${to}`, context.req.url).href : null;
  if (!ways.has('nested-paging')) {
    return context.json({ ...list, current_page: page, last_page: lastPage, next_page_url: link(page + 1) });
  }
  return context.json({
    ...list,
    links: { first: link(1), last: link(lastPage), prev: link(page - 1), next: link(page + 1) },
    meta: { current_page: page, last_page: lastPage, per_page: size, total },
  });
}
