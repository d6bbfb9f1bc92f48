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

type Complain = (isWrong: unknown, path: ConnectorProblem['path'], message: string) => void;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const SECRET_NAME =
  /^(authorization|cookie|(x[-_])?api[-_]?(key|token)|access[-_]?token|client[-_]?secret|password)$/i;
/** With no other sign-in, a long value under one of these names is the sign-in. */
const KEY_NAME = /^(key|token|secret|auth([-_]?(key|token))?|subscription[-_]?key)$/i;
const NOT_A_DURATION = 'Give a length of time, such as 7d, 2 weeks or 1 month.';
const NOT_A_DATE = 'Give a date such as 2026-01-31, or CurrentTime or ProcessedTo.';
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

/** With its text variables filled in. */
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
    (isWrong, path, message) =>
      void (isWrong && problems.push({ path: [...start, ...path], message }));
  const isRepeat = (all: { name: string }[], index: number) =>
    all.findIndex(({ name }) => name.toLowerCase() === all[index]?.name.toLowerCase()) < index;

  checkSource(connector, within());
  connector.variables.forEach((variable, index) => {
    within('variables', index)(
      isRepeat(connector.variables, index),
      ['name'],
      'Another variable has this name.',
    );
    checkVariable(connector, variable, within('variables', index));
  });
  connector.endpoints.forEach((endpoint, index) => {
    const complain = within('endpoints', index);
    complain(isRepeat(connector.endpoints, index), ['name'], 'Another endpoint has this name.');
    complain(/^sqlite(_|$)/i.test(endpoint.name), ['name'], 'SQLite keeps this name for itself.');
    checkPlace(connector, endpoint, complain);
    checkRequest(connector, endpoint, complain);
    checkPaging(endpoint, complain);
  });
  return problems;
}

function checkSource(connector: Connector, complain: Complain): void {
  const { auth, startDate, lookback, endpoints } = connector;
  const baseUrl = baseUrlOf(connector);
  const [unfilled] = placeholdersIn(baseUrl);
  // With no credentials to guard, plain http will do.
  const isOpen = auth.type === 'none' && /^http:\/\/[^@]+$/.test(baseUrl) && URL.canParse(baseUrl);
  const problem = unfilled
    ? `Give the text variable “${unfilled}” a value.`
    : !isOpen && addressProblem(baseUrl);
  complain(auth.type !== 'oneTouch' && problem, ['baseUrl'], problem || '');

  const tokenProblem = 'tokenUrl' in auth && addressProblem(auth.tokenUrl);
  complain(tokenProblem, ['auth', 'tokenUrl'], tokenProblem || '');
  complain(
    auth.type === 'header' && !HEADER_NAME.test(auth.header),
    ['auth', 'header'],
    'That cannot be the name of a header.',
  );
  for (const name of Object.keys('extraFields' in auth ? auth.extraFields : {})) {
    complain(
      SECRET_NAME.test(name),
      ['auth', 'extraFields', name],
      'A secret would be saved in the connector. Enter it with the sign-in instead.',
    );
  }
  complain(
    startDate && !momentOf(startDate, {}, ANY_TIMES)?.isValid,
    ['startDate'],
    'Give a date such as 2026-01-31.',
  );
  complain(!(durationOf(lookback, 'minutes').toMillis() >= 0), ['lookback'], NOT_A_DURATION);
  complain(!endpoints.some(({ enabled }) => enabled), ['endpoints'], 'Switch on at least one endpoint.');
}

function checkVariable({ startDate }: Connector, variable: Variable, complain: Complain): void {
  if (variable.type === 'text') return;
  if (variable.type === 'numberRange') {
    complain(variable.step < 1, ['step'], 'The step must be 1 or more.');
    complain(variable.to < variable.from, ['to'], 'The range ends before it starts.');
    return;
  }
  const moment = (text: string) => momentOf(text, {}, ANY_TIMES);
  complain(
    variable.timeZone && !IANAZone.isValidZone(variable.timeZone),
    ['timeZone'],
    'Give a time zone such as Europe/London.',
  );
  complain(!durationOf(variable.offset ?? 0, 'days').isValid, ['offset'], NOT_A_DURATION);
  if (variable.type === 'date') {
    complain(!moment(variable.value)?.isValid, ['value'], NOT_A_DATE);
    return;
  }
  for (const end of ['from', 'to'] as const) complain(!moment(variable[end])?.isValid, [end], NOT_A_DATE);
  complain(
    /^\d/.test(variable.from) && /^\d/.test(variable.to) && variable.to < variable.from,
    ['to'],
    'The range ends before it starts.',
  );
  complain(!(durationOf(variable.step, 'days').toMillis() > 0), ['step'], NOT_A_DURATION);
  complain(
    usesProcessedTo(variable) && !startDate,
    ['from'],
    'A range from ProcessedTo needs the source’s start date, for full runs.',
  );
}

function checkPlace(connector: Connector, endpoint: Endpoint, complain: Complain): void {
  if (endpoint.dependsOn === undefined) return;
  const ancestors = ancestorsOf(connector, endpoint);
  const [parent] = ancestors;
  complain(!parent, ['dependsOn'], `There is no endpoint “${endpoint.dependsOn}”.`);
  const circle = [endpoint, ...ancestors].map(({ name }) => name).join(' → ');
  complain(
    ancestors.includes(endpoint),
    ['dependsOn'],
    `These endpoints depend on each other in a cycle: ${circle}.`,
  );
  complain(
    parent && endpoint.enabled && !parent.enabled,
    ['dependsOn'],
    `“${endpoint.dependsOn}” is switched off.`,
  );
  complain(
    parent && outputsOf(parent).length === 0,
    ['dependsOn'],
    `“${endpoint.dependsOn}” has no output to pass on. Add one there.`,
  );
}

function outputsOf({ transformers }: Endpoint): string[] {
  return transformers.flatMap((transformer) => (transformer.type === 'output' ? transformer.name : []));
}

function checkRequest(connector: Connector, endpoint: Endpoint, complain: Complain): void {
  const variables = variablesOf(connector);
  const inherited = [
    ...variables.flatMap(namesOffered),
    ...ancestorsOf(connector, endpoint).flatMap(outputsOf),
  ];
  const checkNames = (template: unknown, ...path: string[]) => {
    const unknown = placeholdersIn(template).find((name) => !inherited.includes(name));
    complain(
      unknown,
      path,
      `There is no variable or output “${unknown}”. There are: ${inherited.join(', ')}.`,
    );
  };
  checkNames(endpoint.path, 'path');
  checkNames(endpoint.body, 'body');
  for (const part of ['headers', 'parameters'] as const) {
    for (const [name, value] of Object.entries(endpoint[part])) {
      checkNames(value, part, name);
      complain(
        part === 'headers' && !HEADER_NAME.test(name),
        [part, name],
        'That cannot be the name of a header.',
      );
      complain(
        SECRET_NAME.test(name) ||
          (connector.auth.type === 'none' && KEY_NAME.test(name) && /^[^{]{8,}$/.test(value)),
        [part, name],
        'A secret would be saved in the connector. Enter it with the sign-in instead.',
      );
    }
  }
  const inPath = variables.find(
    (variable) =>
      variable.type === 'date' &&
      usesProcessedTo(variable) &&
      placeholdersIn(endpoint.path.split('?')[0]).includes(variable.name),
  );
  complain(
    inPath && !connector.startDate,
    ['path'],
    'ProcessedTo in a path needs the source’s start date, for full runs.',
  );
  complain(/^\w+:\/\//.test(endpoint.path), ['path'], 'Give only the part that follows the base URL.');
  complain(endpoint.body && endpoint.method === 'GET', ['body'], 'Only a POST can have a body.');
  complain(
    connector.auth.type === 'oneTouch' && endpoint.method === 'POST',
    ['method'],
    'A source only reads OneTouch, so it must use GET.',
  );
  endpoint.transformers.forEach((transformer, index) => {
    const isTaken = transformer.type === 'output' && inherited.includes(transformer.name);
    complain(isTaken, ['transformers', index, 'name'], 'A variable or an earlier output has this name.');
  });
}

function checkPaging(
  { transformers, path, parameters, body, terminator }: Endpoint,
  complain: Complain,
): void {
  transformers.forEach((transformer, index) => {
    if (transformer.type !== 'incrementing' || transformer.selector) return;
    const inPath = new URLSearchParams(path.split('?')[1]).get(transformer.parameter);
    const first = String(body?.[transformer.parameter] ?? parameters[transformer.parameter] ?? inPath);
    const message = `Add the parameter “${transformer.parameter}” with its first value, usually 0 or 1.`;
    complain(!/^(-?\d+|\{.+\})$/.test(first), ['transformers', index, 'parameter'], message);
  });
  const comparisons = [terminator?.value, terminator?.equalsSelector].filter(
    (one) => one !== undefined,
  ).length;
  complain(
    terminator && comparisons !== 1,
    ['terminator'],
    'Give either a value or another selector to compare with.',
  );
}
