import { Button, EmptyState, Group } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { Choice } from './choice.tsx';
import { DayInput, readDay } from './day-input.tsx';

const FILTER_NAMES: Record<string, string> = { operation: 'Kind', status: 'Status' };

/** A date that is still being typed limits nothing. */
function timeOn(typed = '', time: string): string | undefined {
  const day = readDay(typed);
  return day && new Date(`${day}T${time}`).toISOString();
}

/** The filters above a list of runs. `choices` has the labels of each filter's values, besides the first and last day. */
export function useRunFilters<Choices extends Record<string, Record<string, string>>>(choices: Choices) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const setter = (name: string) => (text: string) =>
    setTyped({ ...typed, [name]: text === 'any' ? '' : text });
  const isFiltered = Object.values(typed).some(Boolean);
  const chosen = Object.keys(choices).map((name) => [name, typed[name] || undefined]);
  return {
    input: {
      ...(Object.fromEntries(chosen) as { [Name in keyof Choices]?: keyof Choices[Name] }),
      from: timeOn(typed.from, '00:00:00.000'),
      to: timeOn(typed.to, '23:59:59.999'),
    },
    bar: (
      <Group gap="sm" align="flex-start">
        {Object.entries(choices).map(([name, labels]) => (
          <Choice<string>
            key={name}
            w={160}
            label={FILTER_NAMES[name]}
            labels={{ any: 'Any', ...labels }}
            value={typed[name] || 'any'}
            onChange={setter(name)}
          />
        ))}
        <DayInput label="From" value={typed.from ?? ''} onChange={setter('from')} />
        <DayInput label="To" value={typed.to ?? ''} onChange={setter('to')} />
        {isFiltered && (
          <Button size="xs" variant="subtle" mt={24} onClick={() => setTyped({})}>
            Clear filters
          </Button>
        )}
      </Group>
    ),
    /** What stands in for an empty list. `whenNone` and `action` are for one that has no runs at all. */
    empty: (whenNone: string, action?: ReactNode) => (
      <EmptyState
        icon={<IconHistory aria-hidden />}
        title={isFiltered ? 'No runs match' : 'No runs yet'}
        description={isFiltered ? 'Try other dates, or clear the filters.' : whenNone}
      >
        {!isFiltered && action && <EmptyState.Actions>{action}</EmptyState.Actions>}
      </EmptyState>
    ),
  };
}
