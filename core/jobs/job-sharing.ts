import { z } from 'zod';
import { type Connector, connectorSchema } from '../contract/connector.ts';
import { fieldSchema } from '../contract/fields.ts';
import { jobSettingsSchema } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import { recipeSchema } from '../input/mapping/recipe.ts';
import { readJsonFile } from '../input/sheets/json-file.ts';
import { soundConnector } from '../sources/connector/connector-problems.ts';
import type { Sources } from '../sources/sources.ts';
import type { JobDefinition } from '../store/job-store.ts';

/** Only what means the same in another office. Whatever else a file holds is dropped on the way in. */
const jobFileSchema = z.object({
  musterJob: z.literal(1),
  settings: jobSettingsSchema.pick({
    name: true,
    conditions: true,
    operation: true,
    requestsPerSecond: true,
    maxErrors: true,
    maxChanges: true,
    isCompleteList: true,
  }),
  input: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal(['dropped', 'file']) }),
    z.object({ kind: z.literal('folder'), nameContains: z.string() }),
    z.object({ kind: z.literal('table'), connector: connectorSchema, table: z.string() }),
    z.object({ kind: z.literal('source'), connector: connectorSchema }),
  ]),
  recipe: recipeSchema.omit({ table: true }).nullable(),
  matches: z.array(z.object({ field: fieldSchema, valueKey: z.string(), entryName: z.string().nullable() })),
});

export function jobFile({ settings, recipe, matches }: JobDefinition, sources: Sources): Uint8Array {
  const input = {
    ...settings.input,
    connector: 'sourceId' in settings.input && withoutAccount(sources.get(settings.input.sourceId).connector),
  };
  return Buffer.from(
    `${JSON.stringify(jobFileSchema.parse({ musterJob: 1, settings, input, recipe, matches }), null, 2)}\n`,
  );
}

function withoutAccount(connector: Connector): Connector {
  return connector.auth.type === 'oneTouch' ? { ...connector, auth: { type: 'oneTouch' } } : connector;
}

/** A source of the same name that is already here is used as it is. */
export async function jobFromFile(bytes: Uint8Array, sources: Sources): Promise<JobDefinition> {
  const json = await readJsonFile(bytes).catch(() => undefined);
  const file = jobFileSchema.safeParse(json).data;
  if (!file || (!file.recipe && file.input.kind !== 'source'))
    refuse('file', 'This is not a job file that this version of Muster can read.');
  let input: object;
  if ('connector' in file.input) {
    const { connector, ...rest } = file.input;
    const known = sources
      .all()
      .find((source) => source.connector.name.toLowerCase() === connector.name.toLowerCase());
    const source = known ?? (await sources.save(undefined, soundConnector(connector), undefined, false));
    input = { ...rest, sourceId: source.id };
  } else {
    input = { ...file.input, path: null };
  }
  return {
    settings: jobSettingsSchema.parse({ ...file.settings, input }),
    recipe: file.recipe && { ...file.recipe, table: null },
    matches: file.matches,
    unlisted: [],
  };
}
