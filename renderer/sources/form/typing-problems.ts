import { type Step, startsWith, stepsOf } from '../../../core/contract/selector-steps.ts';
import type { ConnectorProblem } from '../../../core/contract/sources.ts';
import type { BodyField } from './body-fields.ts';
import type { Pair } from './rows.ts';
import type { EndpointValues, SourceValues } from './source-values.ts';

const NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;

function problemIf(isWrong: unknown, path: Step[], message: string): ConnectorProblem[] {
  return isWrong ? [{ path, message }] : [];
}

function inPairs(pairs: Pair[], path: Step[]): ConnectorProblem[] {
  const names = pairs.map(({ name }) => name.trim());
  return names.flatMap((name, index) =>
    name === ''
      ? problemIf(pairs[index]?.value, [...path, name], 'Give this a name.')
      : problemIf(names.indexOf(name) < index, [...path, name], 'This name is used twice.'),
  );
}

function inBody(fields: BodyField[], path: Step[]): ConnectorProblem[] {
  const places = fields.map(({ name }) => stepsOf(name.trim()));
  const own = fields.flatMap(({ name, kind, value }, index) => {
    const at = [...path, name.trim()];
    const steps = places[index] ?? [];
    if (name.trim() === '') return [];
    const holdsAnother = places.some((other) => other.length > steps.length && startsWith(other, steps));
    return [
      ...problemIf(typeof steps[0] !== 'string', at, 'Start with a name, as in filters[0].field.'),
      ...problemIf(holdsAnother, at, 'Another field is inside this one, so it cannot have a value too.'),
      ...problemIf(kind === 'number' && !NUMBER.test(value), at, 'Give a number. For a variable, use Text.'),
    ];
  });
  return [...inPairs(fields, path), ...own];
}

function inEndpoint(endpoint: EndpointValues, path: Step[]): ConnectorProblem[] {
  const { kind, value } = endpoint.terminator;
  return [
    ...inPairs(endpoint.parameters, [...path, 'parameters']),
    ...inPairs(endpoint.headers, [...path, 'headers']),
    ...(endpoint.method === 'POST' ? inBody(endpoint.body, [...path, 'body']) : []),
    ...endpoint.transformers.flatMap(({ type, step }, index) =>
      problemIf(
        type === 'incrementing' && !/^(records|[1-9]\d*)$/.test(step),
        [...path, 'transformers', index, 'step'],
        'Give a whole number, 1 or more.',
      ),
    ),
    ...problemIf(
      kind === 'number' && !NUMBER.test(value),
      [...path, 'terminator', 'value'],
      'Give a number.',
    ),
  ];
}

/** Mistakes that do not survive being made into a connector, or that the engine can only call invalid. */
export function typingProblems({
  baseUrl,
  requestsPerSecond,
  auth,
  variables,
  endpoints,
}: SourceValues): ConnectorProblem[] {
  const isPace = NUMBER.test(requestsPerSecond) && Number(requestsPerSecond) >= 0;
  return [
    ...problemIf(auth.type !== 'oneTouch' && baseUrl.trim() === '', ['baseUrl'], 'Fill this in.'),
    ...problemIf(!isPace, ['requestsPerSecond'], 'Give a number, such as 5.'),
    ...problemIf(
      auth.type === 'oneTouch' && !auth.connection,
      ['auth', 'connection'],
      'Choose the OneTouch account to read.',
    ),
    ...(auth.type.startsWith('oauth') ? inPairs(auth.extraFields, ['auth', 'extraFields']) : []),
    ...variables.flatMap((variable, index) =>
      (['from', 'to', 'step'] as const).flatMap((part) =>
        problemIf(
          variable.type === 'numberRange' && !/^\s*-?\d+\s*$/.test(variable[part]),
          ['variables', index, part],
          'Give a whole number.',
        ),
      ),
    ),
    ...endpoints.flatMap((endpoint, index) => inEndpoint(endpoint, ['endpoints', index])),
  ];
}
