// The processor time that one built Muster takes from choosing the account to having every row's plan.
import { readFileSync } from 'node:fs';
import { withEngine } from './cost.js';

const [dist, home, file, secret] = process.argv.slice(2);

await withEngine(
  async (call) => {
    const { id: connectionId } = (await call('connections.list', {})).find(({ practice }) => !practice);
    await call('connections.unlock', { id: connectionId, secret, remember: false });
    async function planSeconds() {
      const { id } = await call('imports.open', {
        fileName: 'carers.csv',
        bytes: readFileSync(file),
        keep: false,
      });
      const before = process.cpuUsage();
      await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
      await call('imports.readAccount', { id });
      const { plan } = await call('imports.review', { id });
      const { user, system } = process.cpuUsage(before);
      if (plan.counts.changed === 0 || plan.counts.unchanged === 0) throw new Error(JSON.stringify(plan));
      await call('imports.discard', { id });
      return (user + system) / 1e6;
    }
    // The first plan also pays for loading and compiling the HTTP client.
    console.log(JSON.stringify({ firstSeconds: await planSeconds(), secondSeconds: await planSeconds() }));
  },
  home,
  dist,
);
