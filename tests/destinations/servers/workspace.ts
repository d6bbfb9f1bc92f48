import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const LOOPBACK = '127.0.0.1';

const NOBODY = 65_534;
const POLL_INTERVAL_MS = 50;
const MAX_POLLS = 1800;
const isRoot = process.getuid?.() === 0;

/** Who the servers run as: never root. */
export const SERVER_USER = isRoot ? { uid: NOBODY, gid: NOBODY } : userInfo();

/**
 * Ports are counted out below 32,768, in a block for each test process. The system hands the higher ones to any new
 * connection, so one of those that is free now may be taken a moment later.
 */
let nextPort = 20_000 + 200 * Number(process.env.VITEST_POOL_ID ?? 0);

async function canListenOn(port: number): Promise<boolean> {
  const server = createServer().listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch {
    return false;
  }
  await once(server.close(), 'close');
  return true;
}

/** The port after it is free too, for a server that needs a range. */
export async function freePort(): Promise<number> {
  const port = nextPort;
  nextPort += 2;
  return (await canListenOn(port)) && (await canListenOn(port + 1)) ? port : freePort();
}

async function answers(host: string, port: number): Promise<boolean> {
  const socket = connect(port, host);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

interface Launch {
  port: number;
  host?: string;
  env?: Record<string, string>;
  /** For a program in the checkout, which may be in a home that others cannot enter. */
  asSelf?: boolean;
}

/** A temporary folder, and the server that runs in it. */
export class Workspace {
  readonly folder = this.#own(mkdtempSync(join(tmpdir(), 'muster-server-')));
  /** All that the server has printed. */
  log = '';
  #server: ChildProcess | undefined;

  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text, { mode: 0o600 });
    return this.#own(join(this.folder, name));
  }

  makeFolder(name: string, mode = 0o700): string {
    mkdirSync(join(this.folder, name), { mode });
    return this.#own(join(this.folder, name));
  }

  /** A self-signed certificate and its key. */
  makeCertificate(name: string, address = LOOPBACK) {
    const [keyFile, certFile] = [this.write(`${name}.key`, ''), this.write(`${name}.pem`, '')];
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`;
    const rest = ['-addext', `subjectAltName=IP:${address}`, '-keyout', keyFile, '-out', certFile];
    execFileSync('openssl', [...request.split(' '), ...rest], { stdio: 'ignore' });
    return { keyFile, certFile, key: readFileSync(keyFile, 'utf8'), cert: readFileSync(certFile, 'utf8') };
  }

  /** Returns once the server is listening. It gets none of this process's environment. */
  async launch(command: string, args: string[], { port, host = LOOPBACK, env, asSelf }: Launch) {
    const server = spawn(command, args, {
      cwd: this.folder,
      env: { HOME: this.folder, TMPDIR: this.folder, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      ...(isRoot && !asSelf && SERVER_USER),
    });
    this.#server = server;
    for (const output of [server.stdout, server.stderr]) {
      output.on('data', (text) => {
        this.log += text;
      });
    }
    for (let polls = 0; !(await answers(host, port)); polls++) {
      if (server.exitCode !== null || server.signalCode || polls > MAX_POLLS) {
        await this.remove();
        throw new Error(`${command} did not start:\n${this.log}`);
      }
      await sleep(POLL_INTERVAL_MS);
    }
  }

  async halt(): Promise<void> {
    if (this.#server?.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  async remove(): Promise<void> {
    await this.halt();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #own(path: string): string {
    if (isRoot) chownSync(path, NOBODY, NOBODY);
    return path;
  }
}

/** As it is written in a password file. */
export function hashPassword(password: string): string {
  return execFileSync('openssl', ['passwd', '-6', '-stdin'], { input: password, encoding: 'utf8' }).trim();
}
