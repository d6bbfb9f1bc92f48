import { z } from 'zod';

/** Stands for the practice HR API, whose real port changes with each start. */
export const PRACTICE_HR_URL = 'https://practice-hr.invalid/v1';
/** This token is no secret: it guards only made-up people on this computer. */
export const PRACTICE_HR_TOKEN = 'practice-hr-token';

const name = z.string().regex(/^[A-Za-z][\w-]*$/, 'Use letters, digits, _ and -, starting with a letter.');
const filled = z.string().trim().min(1, 'Fill this in.');
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const texts = z.record(z.string(), text);
const wholeNumber = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
]);
/** Such as "-7d", "2 weeks" or "P1M". What a bare number counts depends on where it stands. */
const duration = z.union([
  z.string(),
  z.number(),
  z.record(z.string(), z.number()).transform((units) =>
    Object.entries(units)
      .map(([unit, count]) => `${count} ${unit}`)
      .join(' '),
  ),
]);
/** One selector may stand for a list of one. */
const selectors = z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(filled));

const oauth = {
  tokenUrl: filled,
  clientId: filled,
  scope: z.string().optional(),
  credentialsIn: z.enum(['body', 'basic']).default('body'),
  bodyFormat: z.enum(['form', 'json']).default('form'),
  extraFields: texts.default({}),
  tokenSelector: filled.default('access_token'),
};

const authSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('none') }),
  /** `keyPassword` goes with a key that is used alone, where the API wants one, such as "x". */
  z.strictObject({ type: z.literal('basic'), keyPassword: z.string().max(3).optional() }),
  z.strictObject({ type: z.literal('bearer') }),
  z.strictObject({ type: z.literal('header'), header: filled, prefix: z.string().optional() }),
  z.strictObject({ type: z.literal('query'), parameter: filled }),
  z.strictObject({ type: z.literal('oauthClientCredentials'), ...oauth }),
  z.strictObject({ type: z.literal('oauthRefreshToken'), ...oauth }),
  /** `connection` is a connection's name. */
  z.strictObject({ type: z.literal('oneTouch'), connection: z.string().optional() }),
]);

const dateStyle = { format: z.string().optional(), timeZone: z.string().optional() };

const variableSchema = z.discriminatedUnion('type', [
  z.strictObject({ name, type: z.literal('text'), value: text }),
  /** A date here is ISO 8601, `CurrentTime` or `ProcessedTo`. `offset` moves it, or a range's `from`. */
  z.strictObject({ name, type: z.literal('date'), value: filled, offset: duration.optional(), ...dateStyle }),
  z.strictObject({
    name,
    type: z.literal('dateRange'),
    from: filled,
    to: filled,
    step: duration,
    offset: duration.optional(),
    ...dateStyle,
  }),
  z.strictObject({
    name,
    type: z.literal('numberRange'),
    from: wholeNumber,
    to: wholeNumber,
    step: wholeNumber,
  }),
]);

const transformerSchema = z.discriminatedUnion('type', [
  /** With no `parameter`, the value is the next URL. A parameter that `body` has is set there. */
  z.strictObject({ type: z.literal('translating'), selector: filled, parameter: filled.optional() }),
  z.strictObject({
    type: z.literal('incrementing'),
    selector: filled.optional(),
    parameter: filled,
    step: z.union([wholeNumber.pipe(z.int().min(1)), z.literal('records')]).default(1),
  }),
  z.strictObject({ type: z.literal('output'), selector: filled, name }),
]);

export const endpointSchema = z.strictObject({
  name,
  description: z.string().optional(),
  /** An endpoint that is switched off is not fetched, and its tables are removed. */
  enabled: z.boolean().default(true),
  dependsOn: z.string().optional(),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(['GET', 'POST']))
    .default('GET'),
  path: z.string().trim().default(''),
  headers: texts.default({}),
  parameters: texts.default({}),
  body: z.record(z.string(), z.json()).optional(),
  /** With `?` at its end, the reply may instead be a bare list. */
  records: z.string().trim().optional(),
  keys: selectors.default([]),
  pivotPaths: selectors.default([]),
  /** When there are any, only these parts of each record are kept. */
  include: selectors.default([]),
  exclude: selectors.default([]),
  transformers: z.array(transformerSchema).default([]),
  terminator: z
    .strictObject({
      selector: filled,
      value: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
      equalsSelector: filled.optional(),
    })
    .optional(),
  /** Where the API counts its records. Left out, the usual names are looked for. False turns that search off. */
  total: z.union([filled, z.literal(false)]).optional(),
  /** How the API answers a request for a page past its last, if not with an empty one. */
  afterLastPage: z.literal([404, 400, 'repeat']).optional(),
  /** A full run may lose more than half of the table's rows, as is normal for a table of next week's absences. */
  mayShrink: z.boolean().optional(),
  /** For a dependent endpoint whose API answers 404 when a parent has no records. */
  notFoundIsEmpty: z.boolean().default(false),
});

/** How to read an API. It holds no secrets, so it can be shared. */
export const connectorSchema = z.strictObject({
  name: filled.max(100),
  description: z.string().optional(),
  /** It may hold text variables. A OneTouch source uses its connection's base URL instead. */
  baseUrl: z.string().trim().default(''),
  auth: authSchema.default({ type: 'none' }),
  /** 0 is no limit. */
  requestsPerSecond: z.number().min(0).default(5),
  /** Where a range from `ProcessedTo` starts in a full run. */
  startDate: filled.optional(),
  /** Taken off Processed To, for changes that were saved late. A bare number is minutes. */
  lookback: duration.default('5 minutes'),
  variables: z.array(variableSchema).default([]),
  endpoints: z.array(endpointSchema).min(1, 'Add an endpoint.'),
});

export type Connector = z.infer<typeof connectorSchema>;
export type Auth = Connector['auth'];
export type Variable = z.infer<typeof variableSchema>;
export type Endpoint = z.infer<typeof endpointSchema>;
export type Transformer = z.infer<typeof transformerSchema>;

/** For `basic`, a `username` with no `password` is a key used alone. */
export const sourceSecretsSchema = z
  .object({
    username: z.string(),
    password: z.string(),
    token: z.string(),
    clientSecret: z.string(),
    refreshToken: z.string(),
  })
  .partial();
export type SourceSecrets = z.infer<typeof sourceSecretsSchema>;

export const SECRETS_OF: Record<
  Auth['type'],
  { needs: (keyof SourceSecrets)[]; may: (keyof SourceSecrets)[] }
> = {
  none: { needs: [], may: [] },
  basic: { needs: ['username'], may: ['password'] },
  bearer: { needs: ['token'], may: [] },
  query: { needs: ['token'], may: [] },
  header: { needs: ['token'], may: [] },
  oauthClientCredentials: { needs: ['clientSecret'], may: [] },
  oauthRefreshToken: { needs: ['refreshToken'], may: ['clientSecret'] },
  oneTouch: { needs: [], may: [] },
};

export function describePaging(rule: Transformer): string {
  if (rule.type === 'incrementing') return `count up ${rule.parameter}`;
  return rule.type === 'translating' && rule.parameter
    ? `send ${rule.selector} as ${rule.parameter}`
    : `follow the address in ${rule.selector}`;
}

/** Whether some endpoint makes a table of this name: its own, or one for a list inside its records. */
export function mayMakeTable({ endpoints }: Connector, table: string): boolean {
  return endpoints.some(({ name, enabled }) => enabled && (table === name || table.startsWith(`${name}_`)));
}
