import { createHash } from 'node:crypto';
import type { Connector, Endpoint } from '../../contract/connector.ts';
import type { EndpointPlan } from '../../contract/sources.ts';
import { usesProcessedTo, variablesUsed } from './variables.ts';

export interface PlannedEndpoint extends EndpointPlan {
  endpoint: Endpoint;
  /** Changes with any setting that could make the endpoint's rows come out differently. */
  fingerprint: string;
}

/** The endpoints that this endpoint depends on, its parent first. A cycle ends where it would repeat. */
export function ancestorsOf({ endpoints }: Connector, endpoint: Endpoint): Endpoint[] {
  const ancestors: Endpoint[] = [];
  for (let next = endpoint; ; ) {
    const parent = endpoints.find(({ name }) => name === next.dependsOn);
    if (!parent || ancestors.includes(parent)) return ancestors;
    ancestors.push(parent);
    next = parent;
  }
}

/**
 * The endpoints that are switched on, parents first, each with how it will run. `isCurrent` says whether an
 * endpoint's tables were made by this very definition. `fullBecause` makes them all run in full.
 */
export function planEndpoints(
  connector: Connector,
  {
    address = '',
    isCurrent = () => true,
    fullBecause,
  }: { address?: string; isCurrent?(name: string, fingerprint: string): boolean; fullBecause?: string } = {},
): PlannedEndpoint[] {
  const fingerprintOf = (endpoint: Endpoint) => {
    const chain = [endpoint, ...ancestorsOf(connector, endpoint)].map((one) => [
      { ...one, description: undefined },
      variablesUsed(connector, one),
    ]);
    return createHash('sha256')
      .update(JSON.stringify([address, connector.startDate, chain]))
      .digest('hex');
  };
  const endpoints = connector.endpoints.filter(({ enabled }) => enabled);
  const changed = endpoints.filter((endpoint) => !isCurrent(endpoint.name, fingerprintOf(endpoint)));

  const plans: PlannedEndpoint[] = [];
  const decide = (endpoint: Endpoint): Pick<EndpointPlan, 'mode' | 'reason'> => {
    const full = (reason: string) => ({ mode: 'full' as const, reason });
    const needy = changed.find((other) => ancestorsOf(connector, other).includes(endpoint));
    const asksForChanges = variablesUsed(connector, endpoint).some(usesProcessedTo);
    if (fullBecause) return full(fullBecause);
    if (changed.includes(endpoint)) return full('It is new or has been changed.');
    if (needy) return full(`“${needy.name}” is new or has been changed, and needs all of its rows.`);
    const hasIncrementalParent = plans.some(
      ({ name, mode }) => name === endpoint.dependsOn && mode !== 'full',
    );
    if (asksForChanges && endpoint.keys.length > 0) {
      const among = hasIncrementalParent
        ? ` under the rows of “${endpoint.dependsOn}” that have changed`
        : '';
      return { mode: 'merge', reason: `It fetches what has changed${among}, and merges it on its keys.` };
    }
    const reason = `It fetches again only for the rows of “${endpoint.dependsOn}” that have changed.`;
    if (hasIncrementalParent) return { mode: 'byParent', reason };
    return full(
      asksForChanges ? 'It has no key to merge on.' : 'No parameter asks for only what has changed.',
    );
  };
  const depthOf = (endpoint: Endpoint) => ancestorsOf(connector, endpoint).length;
  for (const endpoint of endpoints.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    plans.push({ name: endpoint.name, endpoint, fingerprint: fingerprintOf(endpoint), ...decide(endpoint) });
  }
  return plans;
}
