import { Checkbox, Group, Stack } from '@mantine/core';
import type { Subject } from '../../../core/contract/review.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { valueName } from './subjects.ts';

interface ValueChecklistProps {
  importId: string;
  subject: Subject;
  /** A list of masks would be no use, so a hidden column offers only its blanks. */
  hidden: boolean;
  ticked: string[];
  onChange(ticked: string[]): void;
}

export function ValueChecklist({ importId, subject, hidden, ticked, onChange }: ValueChecklistProps) {
  const query = useCall('imports.distinct', { id: importId, subject });
  if (!query.data) return <NotLoaded query={query} />;
  const { rows: commonest, total } = query.data;
  const values = hidden ? commonest.filter(({ text }) => text === '') : commonest;

  function note() {
    if (hidden) return 'These values are hidden. To list them, turn on “Show bank, NI and PPS details”.';
    if (total === 0) return 'This column has no values.';
    if (total === values.length) return null;
    return `These are the commonest of ${figure(total)} values. Use “contains” to find another.`;
  }

  return (
    <>
      <Checkbox.Group aria-label="Values" value={ticked} onChange={onChange}>
        <Stack gap={6} mah={190} p={4} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
          {values.map(({ text, rows }) => (
            <Group key={text} justify="space-between" wrap="nowrap" align="flex-start">
              <Checkbox size="xs" value={text} label={valueName(text)} />
              <SmallHint flex="none">{figure(rows)}</SmallHint>
            </Group>
          ))}
        </Stack>
      </Checkbox.Group>
      {note() && <SmallHint>{note()}</SmallHint>}
    </>
  );
}
