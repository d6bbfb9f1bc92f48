import http from 'node:http';
import https from 'node:https';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { verifiedTls } from '../../system/http/trust.ts';
import { type Access, InTheWay, UploadFailure } from './remote.ts';

type Route = Pick<Access, 'proxyFor' | 'signal'>;

/** An SDK that is given an agent leaves the environment's proxy settings alone. */
export async function agentFor(url: string, route: Route): Promise<http.Agent> {
  // Plain http only ever goes to this computer, and a proxy could read it.
  const agent = new URL(url).protocol === 'http:' ? new http.Agent() : await secureAgent(url, route);
  route.signal.throwIfAborted();
  route.signal.addEventListener('abort', () => agent.destroy(), { once: true });
  return agent;
}

async function secureAgent(url: string, { proxyFor, signal }: Route): Promise<http.Agent> {
  const trust = verifiedTls();
  try {
    const proxy = await proxyFor(url);
    if (!proxy) return new https.Agent(trust);
    const agent = new HttpsProxyAgent(proxy, { ...trust, signal });
    // The agent's own options apply only as far as the proxy.
    const connect = agent.connect.bind(agent);
    agent.connect = (request, options) => connect(request, { ...options, ...trust });
    return agent;
  } catch {
    // The error is left out, since it may quote the proxy's password.
    throw new UploadFailure('This computer’s proxy settings cannot be used. Check them, then try again.');
  }
}

/** The service's own `cause` if it is known, or else what any storage service, or a proxy, means by this status. */
export function webFailure(cause: string | undefined, status: number | undefined): UploadFailure | null {
  if (cause) return new UploadFailure(cause);
  if (status === 412) return new InTheWay();
  if (status === 407)
    return new UploadFailure('This network’s proxy wants a sign-in. Ask whoever looks after the network.');
  if (status === 429 || (status ?? 0) >= 500)
    return new UploadFailure(
      `The server is busy or has a fault (status ${status}). Try again in a few minutes.`,
    );
  return null;
}
