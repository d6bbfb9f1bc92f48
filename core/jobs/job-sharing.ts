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
import { findNamed } from '../system/collections.ts';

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
async function sourceIdFor(connector: Connector, sources: Sources): Promise<string> {
  const saved = sources.all().map(({ id, connector }) => ({ id, name: connector.name }));
  const known = findNamed(saved, connector.name);
  return (known ?? (await sources.save(undefined, soundConnector(connector), undefined, false))).id;
}

export async function jobFromFile(bytes: Uint8Array, sources: Sources): Promise<JobDefinition> {
  const json = await readJsonFile(bytes).catch(() => undefined);
  const file = jobFileSchema.safeParse(json).data;
  if (!file || (!file.recipe && file.input.kind !== 'source'))
    refuse('file', 'This is not a job file that this version of Muster can read.');
  const sourceId = 'connector' in file.input ? await sourceIdFor(file.input.connector, sources) : undefined;
  // The schema keeps only what this kind of input has.
  const input = { ...file.input, sourceId, path: null };
  return {
    settings: jobSettingsSchema.parse({ ...file.settings, input }),
    recipe: file.recipe && { ...file.recipe, table: null },
    matches: file.matches,
    unlisted: [],
  };
}
