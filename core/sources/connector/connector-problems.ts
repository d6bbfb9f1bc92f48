import { IANAZone } from 'luxon';
import { type Connector, connectorSchema, type Endpoint, type Variable } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import type { ConnectorProblem } from '../../contract/sources.ts';
import { addressProblem } from '../../system/http/addresses.ts';
import { ancestorsOf } from './endpoint-plans.ts';
import {
  durationOf,
  momentOf,
  namesOffered,
  PLACEHOLDER,
  placeholdersIn,
  usesProcessedTo,
  variablesOf,
} from './variables.ts';

type Complain = (path: ConnectorProblem['path'], message: string) => void;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const SECRET_NAME =
  /^(authorization|cookie|(x[-_])?api[-_]?(key|token)|access[-_]?token|client[-_]?secret|password)$/i;
/** With no other sign-in, a long value under one of these names is the sign-in. */
const KEY_NAME = /^(key|token|secret|auth([-_]?(key|token))?|subscription[-_]?key)$/i;
const NOT_A_DURATION = 'Give a length of time, such as 7d, 2 weeks or 1 month.';
const NOT_A_DATE = 'Give a date such as 2026-01-31, or CurrentTime or ProcessedTo.';
const NOT_A_HEADER = 'That cannot be the name of a header.';
const SAVES_A_SECRET = 'A secret would be saved in the connector. Enter it with the sign-in instead.';
const BACKWARDS = 'The range ends before it starts.';
const ANY_TIMES = { now: new Date(0), processedTo: new Date(0) };

export function checkConnector(unchecked: unknown): {
  connector: Connector | null;
  problems: ConnectorProblem[];
} {
  const parsed = connectorSchema.safeParse(unchecked);
  const problems = parsed.success
    ? problemsOf(parsed.data)
    : parsed.error.issues.map(({ path, message }) => ({ path: path as ConnectorProblem['path'], message }));
  return { connector: parsed.data ?? null, problems };
}

export function describeProblems(problems: ConnectorProblem[]): string {
  return problems
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('\n');
}

export function soundConnector(unchecked: unknown): Connector {
  const { connector, problems } = checkConnector(unchecked);
  return connector && problems.length === 0
    ? connector
    : refuse('invalid', `The connector has mistakes.\n${describeProblems(problems)}`);
}

/** The base URL, with its text variables filled in. */
export function baseUrlOf({ baseUrl, variables }: Connector): string {
  return baseUrl.replace(PLACEHOLDER, (placeholder, name) => {
    const variable = variables.find((one) => one.name === name);
    return variable?.type === 'text' && variable.value ? encodeURIComponent(variable.value) : placeholder;
  });
}

function problemsOf(connector: Connector): ConnectorProblem[] {
  const problems: ConnectorProblem[] = [];
  const within =
    (...start: ConnectorProblem['path']): Complain =>
    (path, message) =>
      problems.push({ path: [...start, ...path], message });
  const isRepeat = (all: { name: string }[], index: number) =>
    all.findIndex(({ name }) => name.toLowerCase() === all[index]?.name.toLowerCase()) < index;

  checkSource(connector, within());
  connector.variables.forEach((variable, index) => {
    const complain = within('variables', index);
    if (isRepeat(connector.variables, index)) complain(['name'], 'Another variable has this name.');
    checkVariable(connector, variable, complain);
  });
  connector.endpoints.forEach((endpoint, index) => {
    const complain = within('endpoints', index);
    if (isRepeat(connector.endpoints, index)) complain(['name'], 'Another endpoint has this name.');
    if (/^sqlite(_|$)/i.test(endpoint.name)) complain(['name'], 'SQLite keeps this name for itself.');
    checkParent(connector, endpoint, complain);
    checkRequest(connector, endpoint, complain);
    checkPaging(endpoint, complain);
  });
  return problems;
}

const isDate = (text: string) => momentOf(text, {}, ANY_TIMES)?.isValid;

function checkSource(connector: Connector, complain: Complain): void {
  const { auth, startDate, lookback, endpoints } = connector;
  const baseUrl = baseUrlOf(connector);
  const [unfilled] = placeholdersIn(baseUrl);
  // With no credentials to guard, plain http will do.
  const isOpen = auth.type === 'none' && /^http:\/\/[^@]+$/.test(baseUrl) && URL.canParse(baseUrl);
  const problem = unfilled
    ? `Give the text variable “${unfilled}” a value.`
    : !isOpen && addressProblem(baseUrl);
  if (problem && auth.type !== 'oneTouch') complain(['baseUrl'], problem);

  const tokenProblem = 'tokenUrl' in auth && addressProblem(auth.tokenUrl);
  if (tokenProblem) complain(['auth', 'tokenUrl'], tokenProblem);
  if (auth.type === 'header' && !HEADER_NAME.test(auth.header)) complain(['auth', 'header'], NOT_A_HEADER);
  for (const name of Object.keys('extraFields' in auth ? auth.extraFields : {}))
    if (SECRET_NAME.test(name)) complain(['auth', 'extraFields', name], SAVES_A_SECRET);
  if (startDate && !isDate(startDate)) complain(['startDate'], 'Give a date such as 2026-01-31.');
  if (!(durationOf(lookback, 'minutes').toMillis() >= 0)) complain(['lookback'], NOT_A_DURATION);
  if (!endpoints.some(({ enabled }) => enabled)) complain(['endpoints'], 'Switch on at least one endpoint.');
}

function checkVariable({ startDate }: Connector, variable: Variable, complain: Complain): void {
  if (variable.type === 'text') return;
  if (variable.type === 'numberRange') {
    if (variable.step < 1) complain(['step'], 'The step must be 1 or more.');
    if (variable.to < variable.from) complain(['to'], BACKWARDS);
    return;
  }
  if (variable.timeZone && !IANAZone.isValidZone(variable.timeZone))
    complain(['timeZone'], 'Give a time zone such as Europe/London.');
  if (!durationOf(variable.offset ?? 0, 'days').isValid) complain(['offset'], NOT_A_DURATION);
  if (variable.type === 'date') {
    if (!isDate(variable.value)) complain(['value'], NOT_A_DATE);
    return;
  }
  const { from, to, step } = variable;
  if (!isDate(from)) complain(['from'], NOT_A_DATE);
  if (!isDate(to)) complain(['to'], NOT_A_DATE);
  if (/^\d/.test(from) && /^\d/.test(to) && to < from) complain(['to'], BACKWARDS);
  if (!(durationOf(step, 'days').toMillis() > 0)) complain(['step'], NOT_A_DURATION);
  if (usesProcessedTo(variable) && !startDate)
    complain(['from'], 'A range from ProcessedTo needs the source’s start date, for full runs.');
}

function checkParent(connector: Connector, endpoint: Endpoint, complain: Complain): void {
  const { dependsOn, enabled } = endpoint;
  const ancestors = ancestorsOf(connector, endpoint);
  const [parent] = ancestors;
  if (!parent) {
    if (dependsOn !== undefined) complain(['dependsOn'], `There is no endpoint “${dependsOn}”.`);
    return;
  }
  const circle = [endpoint, ...ancestors].map(({ name }) => name).join(' → ');
  if (ancestors.includes(endpoint))
    complain(['dependsOn'], `These endpoints depend on each other in a cycle: ${circle}.`);
  if (enabled && !parent.enabled) complain(['dependsOn'], `“${dependsOn}” is switched off.`);
  if (outputsOf(parent).length === 0)
    complain(['dependsOn'], `“${dependsOn}” has no output to pass on. Add one there.`);
}

function outputsOf({ transformers }: Endpoint): string[] {
  return transformers.flatMap((transformer) => (transformer.type === 'output' ? transformer.name : []));
}

function checkRequest(connector: Connector, endpoint: Endpoint, complain: Complain): void {
  const { auth, startDate } = connector;
  const { path, method, body, transformers } = endpoint;
  const variables = variablesOf(connector);
  const inherited = [
    ...variables.flatMap(namesOffered),
    ...ancestorsOf(connector, endpoint).flatMap(outputsOf),
  ];
  const checkNames = (template: unknown, ...where: string[]) => {
    const unknown = placeholdersIn(template).find((name) => !inherited.includes(name));
    if (unknown)
      complain(where, `There is no variable or output “${unknown}”. There are: ${inherited.join(', ')}.`);
  };
  checkNames(path, 'path');
  checkNames(body, 'body');
  for (const part of ['headers', 'parameters'] as const) {
    for (const [name, value] of Object.entries(endpoint[part])) {
      checkNames(value, part, name);
      if (part === 'headers' && !HEADER_NAME.test(name)) complain([part, name], NOT_A_HEADER);
      const isSignIn = auth.type === 'none' && KEY_NAME.test(name) && /^[^{]{8,}$/.test(value);
      if (SECRET_NAME.test(name) || isSignIn) complain([part, name], SAVES_A_SECRET);
    }
  }
  const inPath = variables.filter(({ name }) => placeholdersIn(path.split('?')[0]).includes(name));
  if (!startDate && inPath.some((variable) => variable.type === 'date' && usesProcessedTo(variable)))
    complain(['path'], 'ProcessedTo in a path needs the source’s start date, for full runs.');
  if (/^\w+:\/\//.test(path)) complain(['path'], 'Give only the part that follows the base URL.');
  if (body && method === 'GET') complain(['body'], 'Only a POST can have a body.');
  if (auth.type === 'oneTouch' && method === 'POST')
    complain(['method'], 'A source only reads OneTouch, so it must use GET.');
  transformers.forEach((transformer, index) => {
    if (transformer.type === 'output' && inherited.includes(transformer.name))
      complain(['transformers', index, 'name'], 'A variable or an earlier output has this name.');
  });
}

function checkPaging(endpoint: Endpoint, complain: Complain): void {
  const { transformers, path, parameters, body, terminator } = endpoint;
  transformers.forEach((transformer, index) => {
    if (transformer.type !== 'incrementing' || transformer.selector) return;
    const inPath = new URLSearchParams(path.split('?')[1]).get(transformer.parameter);
    const first = String(body?.[transformer.parameter] ?? parameters[transformer.parameter] ?? inPath);
    const message = `Add the parameter “${transformer.parameter}” with its first value, usually 0 or 1.`;
    if (!/^(-?\d+|\{.+\})$/.test(first)) complain(['transformers', index, 'parameter'], message);
  });
  const comparisons = [terminator?.value, terminator?.equalsSelector].filter((one) => one !== undefined);
  if (terminator && comparisons.length !== 1)
    complain(['terminator'], 'Give either a value or another selector to compare with.');
}
