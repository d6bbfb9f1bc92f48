import { type UseQueryOptions, useMutation, useQuery } from '@tanstack/react-query';
import type { CallInput, CallName, CallOutput } from '../../../core/contract/index.ts';
import { type Problem, Refusal, unwrap } from '../../../core/contract/result.ts';
import { host } from '../../host.ts';
import { rereadAfter } from './cache.ts';

/** Calls the engine, and throws a `Refusal` if it says no. */
export async function ask<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
): Promise<CallOutput<Name>> {
  return unwrap(await host.call(name, input));
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

/** A call that reads. */
export function useCall<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  options?: Omit<UseQueryOptions<CallOutput<Name>>, 'queryKey' | 'queryFn'>,
) {
  return useQuery<CallOutput<Name>>({ queryKey: [name, input], queryFn: () => ask(name, input), ...options });
}

interface ActionOptions<Output> {
  /** Actions in one queue go in order, so that Send cannot overtake the edit made just before it. */
  queue?: string;
  /** Called even if the action's own effects have taken its form off the screen, which `mutate`'s is not. */
  onDone?(output: Output): void;
  onError?(error: Error): void;
}

/** A call that changes something. It stays pending until the screen has caught up. */
export function useAction<Name extends CallName>(
  name: Name,
  { queue, onDone, onError }: ActionOptions<CallOutput<Name>> = {},
) {
  return useMutation<CallOutput<Name>, Error, CallInput<Name>>({
    mutationFn: (input) => ask(name, input),
    async onSuccess(output) {
      await rereadAfter(name);
      onDone?.(output);
    },
    onError,
    scope: queue ? { id: queue } : undefined,
  });
}
