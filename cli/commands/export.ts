import { extname } from 'node:path';
import { refuse } from '../../core/contract/result.ts';
import { exportFormatSchema } from '../../core/contract/sources.ts';
import { counted } from '../../core/contract/words.ts';
import { findSource } from '../choose-source.ts';
import { prepareOutputPath } from '../output-paths.ts';
import { print } from '../report.ts';
import { withEngine } from '../with-engine.ts';

export function exportTable(
  name: string,
  table: string,
  { out, json }: { out: string; json?: boolean },
): Promise<void> {
  return withEngine(async (engine) => {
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
    print(json, { file: out, rows }, [`Wrote ${counted(rows, 'row')} to ${out}`]);
  });
}
