import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { SourceSecrets } from '../../../core/contract/connector.ts';
import { refuse } from '../../../core/contract/result.ts';
import type { ConnectorProblem, SourceTest } from '../../../core/contract/sources.ts';
import { ask } from '../../shell/engine/calls.ts';
import { problemsNow } from '../builder/use-check.ts';
import { connectorOf } from '../form/connector-of.ts';
import { chainOf, type EndpointValues, type SourceValues } from '../form/source-values.ts';

export interface TestSettings {
  form: SourceValues;
  sourceId: string | undefined;
  secrets: SourceSecrets | undefined;
  /** Something in the form stops the test. */
  onProblem(problem: ConnectorProblem): Promise<void>;
}

/** Only what the endpoint needs, so that a half-built one elsewhere does not stop its test. */
function narrowed(form: SourceValues, endpoint: EndpointValues): SourceValues {
  return { ...form, endpoints: chainOf(form, endpoint).map((one) => ({ ...one, enabled: true })) };
}

/** Keeps each endpoint's last test. */
export function useTests({ form, sourceId, secrets, onProblem }: TestSettings) {
  const [done, setDone] = useState<Record<string, { test: SourceTest; of: string }>>({});
  const attempt = useMutation({
    async mutationFn(endpoint: EndpointValues) {
      const part = narrowed(form, endpoint);
      const [problem] = await problemsNow(part);
      if (problem) {
        const owner = problem.path[0] === 'endpoints' && part.endpoints[Number(problem.path[1])];
        const index = form.endpoints.findIndex(({ id }) => owner && id === owner.id);
        await onProblem(owner ? { ...problem, path: problem.path.with(1, index) } : problem);
        refuse('invalid', `Fix the marked field, then test again. ${problem.message}`);
      }
      const connector = connectorOf(part);
      const test = await ask('sources.test', { connector, endpoint: endpoint.name, id: sourceId, secrets });
      setDone((before) => ({ ...before, [endpoint.id]: { test, of: JSON.stringify(connector) } }));
    },
  });
  return {
    run: (endpoint: EndpointValues) => attempt.mutate(endpoint),
    isPending: attempt.isPending,
    stateOf(endpoint: EndpointValues) {
      const last = done[endpoint.id];
      return {
        test: last?.test,
        isStale: last?.of !== JSON.stringify(connectorOf(narrowed(form, endpoint))),
        error: attempt.variables?.id === endpoint.id ? attempt.error : null,
      };
    },
  };
}
