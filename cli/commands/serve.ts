import { refuseUnlessUsable } from '../../core/contract/index.ts';
import { prepareImportThread } from '../../core/engine.ts';
import { untilInterrupted } from '../interruption.ts';
import { serveApp } from '../loopback-host.ts';
import { print, say } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function serve(engine: CommandEngine, { port }: { port?: number }): Promise<void> {
  await refuseUnlessUsable(engine);
  const { url, close } = await serveApp(engine, { port });
  engine.keepSchedules();
  prepareImportThread({ always: true });
  const interrupted = untilInterrupted();
  print({ url }, [url]);
  say('Open that address in a browser on this computer. Press Ctrl-C to stop.');
  await interrupted;
  await close();
}
