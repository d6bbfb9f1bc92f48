import { Button, Group, Tabs } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import type { ConnectorProblem } from '../../../core/contract/sources.ts';
import type { SourceValues } from '../form/source-values.ts';
import { ProblemCount } from './fold.tsx';

/** `source`, `variables` or an endpoint's id. */
export function sectionOf({ endpoints }: SourceValues, { path: [part, index] }: ConnectorProblem): string {
  if (part === 'variables') return part;
  return (part === 'endpoints' && endpoints[Number(index)]?.id) || 'source';
}

interface SectionTabsProps {
  form: SourceValues;
  problems: ConnectorProblem[];
  onAddEndpoint(): void;
}

export function SectionTabs({ form, problems, onAddEndpoint }: SectionTabsProps) {
  const tab = (value: string, label: string, isOff = false) => (
    <Tabs.Tab key={value} value={value} px="sm" h={36} flex="none" c={isOff ? 'dimmed' : undefined}>
      <Group component="span" gap={6} wrap="nowrap">
        {isOff ? `${label} (off)` : label}
        <ProblemCount count={problems.filter((problem) => sectionOf(form, problem) === value).length} />
      </Group>
    </Tabs.Tab>
  );
  return (
    <Group gap="xs" px={8} wrap="nowrap" flex="none" style={{ boxShadow: 'inset 0 -1px var(--line)' }}>
      <Tabs.List aria-label="Parts of the source" style={{ '--tab-border-color': 'transparent' }}>
        {tab('source', 'Address and sign-in')}
        {tab('variables', 'Variables')}
        {form.endpoints.map(({ id, name, enabled }) => tab(id, name || 'Unnamed', !enabled))}
      </Tabs.List>
      <Button
        size="compact-xs"
        variant="subtle"
        flex="none"
        leftSection={<IconPlus size={13} aria-hidden />}
        onClick={onAddEndpoint}
      >
        Add an endpoint
      </Button>
    </Group>
  );
}
