import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { ConnectorProblem } from '../../../core/contract/sources.ts';
import { ask, useCall } from '../../engine/calls.ts';
import { connectorOf } from '../draft/connector-of.ts';
import type { Draft } from '../draft/draft.ts';
import { typingProblems } from '../draft/typing-problems.ts';

const TYPING_PAUSE_MS = 200;

/** A field has room for one problem. */
function allProblems(draft: Draft, engines: ConnectorProblem[]): ConnectorProblem[] {
  const all = [...typingProblems(draft), ...engines];
  return all.filter(({ path }, index) => all.findIndex((other) => `${other.path}` === `${path}`) === index);
}

/** The draft's problems and plans, a moment behind the typing. */
export function useCheck(draft: Draft) {
  const [settled] = useDebouncedValue(draft, TYPING_PAUSE_MS);
  const check = useCall(
    'sources.check',
    { connector: connectorOf(settled) },
    { placeholderData: keepPreviousData },
  );
  const [early, setEarly] = useState<{ draft: Draft; problems: ConnectorProblem[] }>();
  return {
    problems: early?.draft === draft ? early.problems : allProblems(settled, check.data?.problems ?? []),
    async catchUp() {
      const problems = await problemsNow(draft);
      setEarly({ draft, problems });
      return problems;
    },
    plans: check.data?.endpoints ?? [],
    error: check.error,
  };
}

/** For Save and Test, which may be pressed before the check has caught up. */
export async function problemsNow(draft: Draft): Promise<ConnectorProblem[]> {
  return allProblems(draft, (await ask('sources.check', { connector: connectorOf(draft) })).problems);
}
