import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const COMMAND = fileURLToPath(new URL('../../dist/muster.js', import.meta.url));

export interface PracticeLogin {
  baseUrl: string;
  username: string;
  password: string;
}

/** The built `muster` command with a home of its own, out of reach of the real keychain and Documents. */
export class Installation {
  readonly #folder = mkdtempSync(join(tmpdir(), 'muster-app-'));
  readonly #stops: (() => Promise<unknown>)[] = [];

  /** Returns the app's address. */
  async serve(): Promise<string> {
    return this.#start(['serve'], (printed) => /http:\/\/127\.0\.0\.1:\S+/.exec(printed)?.[0]);
  }

  /** Serves this home's practice OneTouch on a port, like any other server. */
  async servePractice(): Promise<PracticeLogin> {
    return this.#start(['practice', '--port', '0', '--json'], (printed) =>
      printed.endsWith('}') ? JSON.parse(printed) : undefined,
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.#stops.splice(0).map((stop) => stop()));
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #start<Ready>(args: string[], readyIn: (printed: string) => Ready | undefined): Promise<Ready> {
    const child = spawn(process.execPath, [COMMAND, ...args], {
      env: {
        ...process.env,
        MUSTER_HOME: join(this.#folder, 'data'),
        HOME: this.#folder,
        USERPROFILE: this.#folder,
        DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      },
    });
    const closed = once(child, 'close');
    this.#stops.push(() => {
      child.kill('SIGINT');
      return closed;
    });
    let errors = '';
    child.stderr.on('data', (text) => {
      errors += text;
    });

    let printed = '';
    for await (const line of createInterface(child.stdout)) {
      printed += `\n${line}`;
      const ready = readyIn(printed);
      if (ready !== undefined) return ready;
    }
    throw new Error(`muster ${args[0]} ended before it was ready:${printed}\n${errors}`);
  }
}
