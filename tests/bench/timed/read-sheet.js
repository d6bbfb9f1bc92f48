// One reading of a file: by Muster, or by the bare library beneath it.
import { rejects } from 'node:assert';
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { reportCost, withEngine } from './cost.js';

const [reader, file] = process.argv.slice(2);

if (reader === 'papaparse') {
  const { default: Papa } = await import('papaparse');
  await reportCost(() => Papa.parse(readFileSync(file, 'utf8')));
} else if (reader === 'sheetjs') {
  const { read } = await import('@e965/xlsx');
  await reportCost(() => read(readFileSync(file), { dense: true }));
} else if (reader === 'refused') {
  await withEngine((call) =>
    reportCost(() =>
      rejects(call('imports.open', { fileName: file, bytes: readFileSync(file) }), /4,000,000 cells/),
    ),
  );
} else {
  // The app has a thread ready by the time that a file is dropped. The bare libraries are loaded beforehand too.
  (await import('../../../dist/engine.js')).prepareImportThread({ always: true });
  await setTimeout(1000);
  await withEngine((call) =>
    reportCost(async () => {
      const { id, mapping, rowCount } = await call('imports.open', {
        fileName: file,
        bytes: readFileSync(file),
      });
      const { counts } = await call('imports.review', { id });
      const isAsMade =
        reader === 'faulty'
          ? counts.problems === rowCount
          : mapping.length === 19 && counts.ready === rowCount;
      if (!isAsMade) throw new Error('The sheet was not read as it was made');
    }),
  );
}
