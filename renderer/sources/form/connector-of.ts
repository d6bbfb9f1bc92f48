import { bodyOf } from './body-fields.ts';
import { textsOf } from './rows.ts';
import type {
  AuthValues,
  EndpointValues,
  SourceValues,
  TerminatorValues,
  TransformerValues,
  VariableValues,
} from './source-values.ts';

const optional = (text: string) => text.trim() || undefined;

function authOf(auth: AuthValues) {
  const { type, tokenUrl, clientId, credentialsIn, bodyFormat } = auth;
  switch (type) {
    case 'none':
    case 'bearer':
      return { type };
    case 'basic':
      return { type, keyPassword: optional(auth.keyPassword) };
    case 'query':
      return { type, parameter: auth.parameter };
    case 'header':
      return { type, header: auth.header, prefix: auth.prefix || undefined };
    case 'oneTouch':
      return { type, connection: optional(auth.connection) };
    case 'oauthClientCredentials':
    case 'oauthRefreshToken':
      return {
        type,
        tokenUrl,
        clientId,
        credentialsIn,
        bodyFormat,
        scope: optional(auth.scope),
        extraFields: textsOf(auth.extraFields),
        tokenSelector: optional(auth.tokenSelector),
      };
  }
}

function variableOf({ type, name, value, from, to, step, offset, format, timeZone }: VariableValues) {
  const style = { offset: optional(offset), format: optional(format), timeZone: optional(timeZone) };
  const range = { from: from.trim(), to: to.trim(), step: step.trim() };
  const own = {
    text: { value },
    date: { value, ...style },
    dateRange: { ...range, ...style },
    numberRange: range,
  };
  return { type, name, ...own[type] };
}

function transformerOf({ type, selector, parameter, step, name }: TransformerValues) {
  if (type === 'output') return { type, selector, name };
  if (type === 'translating') return { type, selector, parameter: optional(parameter) };
  return {
    type,
    selector: optional(selector),
    parameter,
    step: step === 'records' ? step : Number(step) || 0,
  };
}

function terminatorOf({ kind, selector, value }: TerminatorValues) {
  if (kind === 'never') return undefined;
  if (kind === 'selector') return { selector, equalsSelector: value };
  const values = { false: false, true: true, null: null, text: value, number: Number(value) || 0 };
  return { selector, value: values[kind] };
}

function endpointOf({ id: _, ignoresCounts, ...endpoint }: EndpointValues, all: EndpointValues[]) {
  return {
    ...endpoint,
    description: optional(endpoint.description),
    dependsOn: all.find(({ id }) => id === endpoint.dependsOn)?.name ?? optional(endpoint.dependsOn),
    headers: textsOf(endpoint.headers),
    parameters: textsOf(endpoint.parameters),
    body: endpoint.method === 'POST' ? bodyOf(endpoint.body) : undefined,
    records: optional(endpoint.records),
    total: ignoresCounts ? false : optional(endpoint.total),
    afterLastPage: Number(endpoint.afterLastPage) || optional(endpoint.afterLastPage),
    mayShrink: endpoint.mayShrink || undefined,
    transformers: endpoint.transformers.map(transformerOf),
    terminator: terminatorOf(endpoint.terminator),
  };
}

/** What the engine is given to check, test or save. Rows keep their places, so a problem's path fits both. */
export function connectorOf(form: SourceValues): unknown {
  return {
    name: form.name,
    description: optional(form.description),
    baseUrl: form.baseUrl,
    auth: authOf(form.auth),
    requestsPerSecond: Number(form.requestsPerSecond) || 0,
    startDate: optional(form.startDate),
    lookback: optional(form.lookback),
    variables: form.variables.map(variableOf),
    endpoints: form.endpoints.map((endpoint) => endpointOf(endpoint, form.endpoints)),
  };
}
