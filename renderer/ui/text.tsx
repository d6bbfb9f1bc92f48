import { Text } from '@mantine/core';

/** Words that explain, and are quieter than what they explain. */
export const Hint = Text.withProps({ size: 'sm', c: 'dimmed' });
export const SmallHint = Text.withProps({ size: 'xs', c: 'dimmed' });

/** Each sentence once, on a line of its own. */
export function Lines({ children }: { children: string[] }) {
  return [...new Set(children)].map((line) => <div key={line}>{line}</div>);
}
