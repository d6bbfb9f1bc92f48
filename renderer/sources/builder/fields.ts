import { type ChangeEvent, createContext, useContext } from 'react';
import { type Step, startsWith } from '../../../core/contract/selector-steps.ts';
import type { ConnectorProblem } from '../../../core/contract/sources.ts';

export const ProblemsContext = createContext<ConnectorProblem[]>([]);

/** A part of the form, and where it stands in the connector. */
export interface Part<Value> {
  value: Value;
  path: Step[];
  onChange(value: Value): void;
}

type KeysOf<Value, Kind> = { [Key in keyof Value]: Value[Key] extends Kind ? Key : never }[keyof Value] &
  string;

/** Props that tie inputs to the fields of one part of the form, each with its own problem. */
export function useFields<Value extends object>({ value, path, onChange }: Part<Value>) {
  const problems = useContext(ProblemsContext);
  const under = (...steps: Step[]) => problems.filter((one) => startsWith(one.path, [...path, ...steps]));
  const errorAt = (...steps: Step[]) => under(...steps)[0]?.message;
  const set = (changes: Partial<Value>) => onChange({ ...value, ...changes });
  const bound = <Key extends keyof Value & string>(key: Key) => ({
    value: value[key],
    onChange: (next: Value[Key]) => onChange({ ...value, [key]: next }),
  });
  return {
    set,
    errorAt,
    countUnder: (...steps: Step[]) => under(...steps).length,
    part: <Key extends keyof Value & string>(key: Key) => ({ ...bound(key), path: [...path, key] }),
    /** For inputs that hand over the new value itself. */
    field: <Key extends keyof Value & string>(key: Key) => ({ ...bound(key), error: errorAt(key) }),
    text: (key: KeysOf<Value, string>) => ({
      size: 'xs',
      spellCheck: false,
      value: String(value[key]),
      error: errorAt(key),
      onChange: (event: ChangeEvent<HTMLInputElement>) =>
        onChange({ ...value, [key]: event.currentTarget.value }),
    }),
    tick: (key: KeysOf<Value, boolean>) => ({
      size: 'xs',
      checked: Boolean(value[key]),
      onChange: (event: ChangeEvent<HTMLInputElement>) =>
        onChange({ ...value, [key]: event.currentTarget.checked }),
    }),
  };
}

/** The problem with a path itself, and not with anything under it. */
export function useProblemAt(path: Step[]): string | undefined {
  return useContext(ProblemsContext).find(
    (problem) => problem.path.length === path.length && startsWith(problem.path, path),
  )?.message;
}
