import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { ConnectorProblem } from '../../../core/contract/sources.ts';
import { ask, useCall } from '../../shell/engine/calls.ts';
import { connectorOf } from '../form/connector-of.ts';
import type { SourceValues } from '../form/source-values.ts';
import { typingProblems } from '../form/typing-problems.ts';

const TYPING_PAUSE_MS = 200;

/** A field has room for one problem. */
function allProblems(form: SourceValues, engines: ConnectorProblem[]): ConnectorProblem[] {
  const all = [...typingProblems(form), ...engines];
  return all.filter(({ path }, index) => all.findIndex((other) => `${other.path}` === `${path}`) === index);
}

/** The form's problems and plans, a moment behind the typing. */
export function useCheck(form: SourceValues) {
  const [settled] = useDebouncedValue(form, TYPING_PAUSE_MS);
  const check = useCall(
    'sources.check',
    { connector: connectorOf(settled) },
    { placeholderData: keepPreviousData },
  );
  const [early, setEarly] = useState<{ form: SourceValues; problems: ConnectorProblem[] }>();
  return {
    problems: early?.form === form ? early.problems : allProblems(settled, check.data?.problems ?? []),
    async catchUp() {
      const problems = await problemsNow(form);
      setEarly({ form, problems });
      return problems;
    },
    plans: check.data?.endpoints ?? [],
    error: check.error,
  };
}

/** For Save and Test, which may be pressed before the check has caught up. */
export async function problemsNow(form: SourceValues): Promise<ConnectorProblem[]> {
  return allProblems(form, (await ask('sources.check', { connector: connectorOf(form) })).problems);
}
