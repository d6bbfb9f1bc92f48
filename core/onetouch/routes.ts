import type { ConnectionSettings, RouteInfo, RouteName } from '../contract/connections.ts';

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

export type Routing = Pick<ConnectionSettings, 'baseUrl' | 'routes'>;

/** A carer, as far as a route needs one. `id` is OneTouch's own, known only once the carer has been read. */
export interface CarerIds {
  externalId: string;
  id?: string;
}

function pathOf(routing: Routing, route: RouteName): string {
  return routing.routes[route] ?? ROUTES[route].path;
}

export function takesOneTouchId(routing: Routing, route: RouteName): boolean {
  return pathOf(routing, route).includes('{id}');
}

export function urlOf(routing: Routing, route: RouteName, carer?: CarerIds): URL {
  const path = pathOf(routing, route)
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
  return (
    `Check the “${ROUTES[route].label}” route in the connection’s advanced settings (--route ${route}=PATH): ` +
    'it may take {id} in place of {external_id}, or have another path.'
  );
}
