import { release } from 'node:os';
import type { SavedFile } from '../../contract/call.ts';
import { VERSION } from '../installation.ts';

/** Plain text, so that the person can read all that they are about to send. Facts are never text, which could hold details. */
export function diagnosticsFile(
  facts: Record<string, number | boolean>,
  accounts: { learnt: string; shapes: Record<string, string> }[],
  log: string,
  now: Date,
): SavedFile {
  const { node, electron = 'none', chrome = 'none' } = process.versions;
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const lines = Object.entries({
    Saved: now.toISOString(),
    Muster: VERSION,
    Electron: electron,
    Chromium: chrome,
    Node: node,
    Platform: `${process.platform} ${release()} ${process.arch}`,
    Locale: `${locale}, ${timeZone}`,
    ...facts,
  }).map(([name, value]) => `${name}: ${value}`);
  const replies = accounts.flatMap(({ learnt, shapes }, index) => [
    `\nOneTouch account ${index + 1}: the names and types in its replies, with no values`,
    `Learnt: ${learnt}`,
    ...Object.entries(shapes).map(([kind, shape]) => `${kind}: ${shape}`),
  ]);
  return {
    name: `muster-diagnostics-${now.toISOString().slice(0, 10)}.txt`,
    bytes: new TextEncoder().encode(`${[...lines, ...replies].join('\n')}\n\nLog\n${log}`),
  };
}
