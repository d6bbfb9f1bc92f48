import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { decode, encode } from '@msgpack/msgpack';
import { onTestFinished } from 'vitest';
import type { CallInput, CallName, CallOutput } from '../../core/contract/index.ts';
import { type Result, unwrap } from '../../core/contract/result.ts';

const PRINTED_ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]+(?=\s)/;

/** Runs Node with `args`, and waits for it to print the address of the app. */
export async function startServedApp(args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const closed = once(child, 'close');
  async function stop(): Promise<void> {
    child.kill('SIGINT');
    await closed;
  }
  onTestFinished(stop);

  let said = '';
  const url = await new Promise<URL>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        said += text;
        const address = PRINTED_ADDRESS.exec(said)?.[0];
        if (address) resolve(new URL(address));
      });
    }
    closed.then(() => reject(new Error(`Muster ended without printing an address:\n${said}`)), reject);
  });

  async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
    const address = `${url.origin}/calls/${name}${url.search}`;
    const response = await fetch(address, { method: 'POST', body: encode(input) });
    const result = decode(await response.arrayBuffer()) as Result<CallOutput<Name>>;
    said += JSON.stringify(result);
    return unwrap(result);
  }

  return {
    url,
    call,
    stop,
    /** Everything that it has printed or replied. */
    transcript: () => said,
  };
}
