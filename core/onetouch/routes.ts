import type { ConnectionSettings, RouteInfo, RouteName } from '../contract/connections.ts';
import type { Stop } from '../contract/runs.ts';
import { externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';

export const ROUTES: Record<RouteName, Omit<RouteInfo, 'name'>> = {
  signIn: { label: 'Sign in', path: 'auth', grade: 'seen' },
  create: { label: 'Add a carer', path: 'carer/create', grade: 'seen' },
  update: { label: 'Update a carer', path: 'carer/update/{external_id}', grade: 'assumed' },
  carer: { label: 'Look up a carer', path: 'carer/get/{external_id}', grade: 'assumed' },
  carers: { label: 'List carers', path: 'carers/all', grade: 'seen' },
  location: { label: 'List locations', path: 'general/locations', grade: 'assumed' },
  area: { label: 'List areas', path: 'general/get-areas', grade: 'assumed' },
  position: { label: 'List positions', path: 'carer/get-positions', grade: 'assumed' },
  status: { label: 'List statuses', path: 'carer/statuses', grade: 'assumed' },
  recruitment_source: {
    label: 'List recruitment sources',
    path: 'carer/recruitment-sources',
    grade: 'assumed',
  },
};

type Routing = Pick<ConnectionSettings, 'baseUrl' | 'routes'>;

/** A carer, as far as a route needs one. `id` is OneTouch's own, known only once the carer has been read. */
export interface CarerIds {
  externalId: string;
  id?: string;
}

/** One way of naming a carer to OneTouch. */
export interface Form {
  /** Its method and path. */
  name: string;
  method: 'GET' | 'POST' | 'PUT';
  path: string;
  by: 'staffId' | 'id' | 'body';
}

export const USUAL_UPDATE = `POST ${ROUTES.update.path}`;
const PATH_ENDINGS = { staffId: '/{external_id}', id: '/{id}', body: '' };

function formOf(
  method: Form['method'],
  path: string,
  by: Form['by'] = path.includes('{id}') ? 'id' : 'staffId',
): Form {
  return { name: `${method} ${path}`, method, path, by };
}

/** The likeliest first. A person's own route is the only one tried. */
export function updateForms({ routes }: Routing, lookupBy: 'staffId' | 'id' = 'staffId'): [Form, ...Form[]] {
  if (routes.update) return [formOf('POST', routes.update)];
  const ways = [lookupBy, lookupBy === 'id' ? 'staffId' : 'id', 'body'] as const;
  return (['POST', 'PUT'] as const).flatMap((method) =>
    ways.map((by) => formOf(method, `carer/update${PATH_ENDINGS[by]}`, by)),
  ) as [Form, ...Form[]];
}

/** The forms that could find this carer. Both kinds of ID are tried only if OneTouch's ID is known, to check the answer. */
export function lookupForms(
  { routes }: Routing,
  lookupBy: 'staffId' | 'id' | undefined,
  { id, externalId }: CarerIds,
): Form[] {
  const order = lookupBy === 'id' ? (['id', 'staffId'] as const) : (['staffId', 'id'] as const);
  const forms = routes.carer
    ? [formOf('GET', routes.carer)]
    : order.map((by) => formOf('GET', `carer/get${PATH_ENDINGS[by]}`));
  if (externalId === '') return forms.filter(({ by }) => by === 'id' && id);
  return id ? forms : forms.slice(0, 1).filter(({ by }) => by !== 'id');
}

/** A server may not take such a staff ID in a path, however it is encoded. Its answer says nothing of the route. */
export function isAwkward(externalId: string): boolean {
  return /[/\\%?#]/.test(externalId);
}

/** The carers whose staff IDs can go in a path, so that looking one of them up tests the route. */
export function idsToTry(carers: ShownCarer[]): CarerIds[] {
  return carers
    .map((carer) => ({ externalId: externalIdOf(carer) ?? '', id: carer.id }))
    .filter(({ externalId }) => externalId !== '' && !isAwkward(externalId));
}

export function urlOf(routing: Routing, route: RouteName | Form, carer?: CarerIds): URL {
  const path = (typeof route === 'string' ? (routing.routes[route] ?? ROUTES[route].path) : route.path)
    .replaceAll('{external_id}', encodeURIComponent(carer?.externalId ?? ''))
    .replaceAll('{id}', encodeURIComponent(carer?.id ?? ''));
  // Joined as text, not resolved, so that no route can lead to another host.
  return new URL(`${routing.baseUrl.replace(/\/+$/, '')}/${path.replace(/^\/+/, '')}`);
}

/** Why a person's own path for a route cannot be used, or null if it can. */
export function routeProblem(route: RouteName, path: string): string | null {
  const name = `The “${ROUTES[route].label}” route`;
  if (path.includes('://'))
    return `${name} must be a path under the base URL, such as ${ROUTES[route].path}.`;
  const allowed = route === 'update' || route === 'carer' ? ['{external_id}', '{id}'] : [];
  const placeholders = path.match(/\{[^}]*\}/g) ?? [];
  const unknown = placeholders.find((placeholder) => !allowed.includes(placeholder));
  if (unknown) return `${name} cannot take ${unknown}.`;
  return route === 'carer' && placeholders.length === 0 ? `${name} needs {external_id} or {id}.` : null;
}

/** The end of every message that blames a route. */
export function routeAdvice(route: RouteName): string {
  return `Ask OneTouch’s support for the right path for “${ROUTES[route].label}”, and enter it in the login’s advanced settings.`;
}

/** The stop for a route that has done something other than it should. */
export function wrongRoute(route: RouteName, what: string): Stop {
  return { code: 'wrongRoute', message: `${what} ${routeAdvice(route)}` };
}
