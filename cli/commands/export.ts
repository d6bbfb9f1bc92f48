import { extname } from 'node:path';
import { refuse } from '../../core/contract/result.ts';
import { exportFormatSchema } from '../../core/contract/sources.ts';
import { counted } from '../../core/contract/words.ts';
import { findSource } from '../choose-source.ts';
import { prepareOutputPath } from '../output-paths.ts';
import { print } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function exportTable(
  engine: CommandEngine,
  name: string,
  table: string,
  { out }: { out: string },
): Promise<void> {
  const format =
    exportFormatSchema.safeParse(extname(out).slice(1).toLowerCase()).data ??
    refuse('invalid', '--out must end in .csv, .xlsx or .json.');
  const { source = refuse('notFound', `“${name}” has not been run yet.`) } = await findSource(engine, name);
  prepareOutputPath(out);
  const rows = await engine.ask('sources.writeTable', {
    id: source.id,
    table,
    format,
    granted: engine.grantFile(out),
  });
  print({ file: out, rows }, [`Wrote ${counted(rows, 'row')} to ${out}`]);
}
