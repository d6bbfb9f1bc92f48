import type { Auth, Connector, Endpoint, Transformer, Variable } from '../../../core/contract/connector.ts';
import { type BodyField, bodyFieldsOf } from './body-fields.ts';
import { type Pair, pairsOf, type Row, rowId } from './rows.ts';

/** It holds the fields of every type, so that trying another type loses nothing. */
export interface AuthValues
  extends Record<
    | 'keyPassword'
    | 'header'
    | 'parameter'
    | 'prefix'
    | 'tokenUrl'
    | 'clientId'
    | 'scope'
    | 'tokenSelector'
    | 'connection',
    string
  > {
  type: Auth['type'];
  credentialsIn: 'body' | 'basic';
  bodyFormat: 'form' | 'json';
  extraFields: Pair[];
}

export interface VariableValues
  extends Row,
    Record<'name' | 'value' | 'from' | 'to' | 'step' | 'offset' | 'format' | 'timeZone', string> {
  type: Variable['type'];
}

export interface TransformerValues extends Row, Record<'selector' | 'parameter' | 'step' | 'name', string> {
  type: Transformer['type'];
}

export interface TerminatorValues {
  kind: 'never' | 'false' | 'true' | 'null' | 'text' | 'number' | 'selector';
  selector: string;
  /** The text, the number or the other selector. */
  value: string;
}

export const AFTER_LAST_PAGE = {
  '': 'An empty page, or no next page',
  404: '“404 Not found”',
  400: '“400 Bad request”',
  repeat: 'An earlier page again',
};

export interface EndpointValues
  extends Row,
    Record<'description' | 'records' | 'total', string>,
    Pick<Endpoint, 'name' | 'enabled' | 'method' | 'path' | 'notFoundIsEmpty'>,
    Pick<Endpoint, 'keys' | 'pivotPaths' | 'include' | 'exclude'> {
  /** The other endpoint's `id`, so that it can be renamed; a name, if a file named one that is not there. */
  dependsOn: string;
  afterLastPage: `${keyof typeof AFTER_LAST_PAGE}`;
  mayShrink: boolean;
  /** `total` is false. */
  ignoresCounts: boolean;
  headers: Pair[];
  parameters: Pair[];
  body: BodyField[];
  transformers: TransformerValues[];
  terminator: TerminatorValues;
}

/** A connector as its forms hold it: half-typed, with empty text for whatever is left out. */
export interface SourceValues
  extends Record<
    'name' | 'description' | 'baseUrl' | 'requestsPerSecond' | 'startDate' | 'lookback',
    string
  > {
  auth: AuthValues;
  variables: VariableValues[];
  endpoints: EndpointValues[];
}

/** The given fields as text, leaving out those that are not set. */
function asText(fields: object): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

function authValues(auth: Auth): AuthValues {
  return {
    keyPassword: '',
    header: '',
    parameter: '',
    prefix: '',
    tokenUrl: '',
    clientId: '',
    scope: '',
    tokenSelector: 'access_token',
    connection: '',
    credentialsIn: 'body',
    bodyFormat: 'form',
    ...asText(auth),
    type: auth.type,
    extraFields: pairsOf('extraFields' in auth ? auth.extraFields : {}),
  };
}

export function variableValues(variable: Variable): VariableValues {
  const blanks = { name: '', value: '', from: '', to: '', step: '', offset: '', format: '', timeZone: '' };
  return { ...blanks, ...asText(variable), id: rowId(), type: variable.type };
}

export function transformerValues(transformer: Transformer): TransformerValues {
  const blanks = { selector: '', parameter: '', step: '1', name: '' };
  return { ...blanks, ...asText(transformer), id: rowId(), type: transformer.type };
}

export function terminatorValues(terminator: Endpoint['terminator']): TerminatorValues {
  if (!terminator) return { kind: 'never', selector: '', value: '' };
  const { selector, value = '', equalsSelector } = terminator;
  if (equalsSelector) return { kind: 'selector', selector, value: equalsSelector };
  if (value === null) return { kind: 'null', selector, value: '' };
  if (typeof value === 'boolean') return { kind: value ? 'true' : 'false', selector, value: '' };
  return { kind: typeof value === 'number' ? 'number' : 'text', selector, value: String(value) };
}

function endpointValues(endpoint: Endpoint): EndpointValues {
  return {
    ...endpoint,
    id: rowId(),
    description: endpoint.description ?? '',
    dependsOn: endpoint.dependsOn ?? '',
    records: endpoint.records ?? '',
    total: endpoint.total || '',
    ignoresCounts: endpoint.total === false,
    afterLastPage: `${endpoint.afterLastPage ?? ''}`,
    mayShrink: endpoint.mayShrink ?? false,
    headers: pairsOf(endpoint.headers),
    parameters: pairsOf(endpoint.parameters),
    body: bodyFieldsOf(endpoint.body ?? {}),
    transformers: endpoint.transformers.map(transformerValues),
    terminator: terminatorValues(endpoint.terminator),
  };
}

function blankEndpoint(name: string): Endpoint {
  const lists = { keys: [], pivotPaths: [], include: [], exclude: [], transformers: [] };
  const request = { method: 'GET' as const, path: '', headers: {}, parameters: {} };
  return { name, enabled: true, notFoundIsEmpty: false, ...request, ...lists };
}

export function newEndpoint(name: string): EndpointValues {
  return endpointValues(blankEndpoint(name));
}

export function blankConnector(): Connector {
  return {
    name: 'New source',
    baseUrl: '',
    auth: { type: 'bearer' },
    requestsPerSecond: 5,
    lookback: '5 minutes',
    variables: [],
    endpoints: [blankEndpoint('employees')],
  };
}

export function sourceValues(connector: Connector): SourceValues {
  const endpoints = connector.endpoints.map(endpointValues);
  return {
    name: connector.name,
    description: connector.description ?? '',
    baseUrl: connector.baseUrl,
    auth: authValues(connector.auth),
    requestsPerSecond: String(connector.requestsPerSecond),
    startDate: connector.startDate ?? '',
    lookback: String(connector.lookback),
    variables: connector.variables.map(variableValues),
    endpoints: endpoints.map((endpoint) => ({
      ...endpoint,
      dependsOn: endpoints.find(({ name }) => name === endpoint.dependsOn)?.id ?? endpoint.dependsOn,
    })),
  };
}

/** The endpoint, then each one that it depends on. A cycle ends where it would repeat. */
export function chainOf({ endpoints }: SourceValues, endpoint: EndpointValues): EndpointValues[] {
  const chain = [endpoint];
  for (const { dependsOn } of chain) {
    const parent = endpoints.find(({ id }) => id === dependsOn);
    if (parent && !chain.some(({ id }) => id === parent.id)) chain.push(parent);
  }
  return chain;
}
