import { Button, Group, Stack, Text } from '@mantine/core';
import { unreadSheets } from '../../../../core/contract/imports.ts';
import { counted } from '../../../../core/contract/words.ts';
import { TinyButton } from '../../../ui/buttons.tsx';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';
import { SkippedRows } from './skipped-rows.tsx';

/** What Muster has passed over in the file, each with the one click that takes it in. */
export function SheetNotes({ draft, choose }: StepProps) {
  const { sheets, moreSheets, join, notes, skipped, broughtBack } = draft;
  const named = (kind: 'carers' | 'details') =>
    sheets.flatMap(({ name, looksLike }) => (looksLike === kind ? name : []));
  const [unread] = unreadSheets(sheets);
  const [details] = join ? [] : named('details');
  const newSheets = draft.questions.find(({ kind }) => kind === 'newSheets');
  const lines = [
    ...notes.map((text, index) => ({
      text: (text === unread && newSheets?.message) || text,
      action:
        text === unread ? (
          <>
            {newSheets && (
              <TinyButton onClick={() => choose({ skipsNewSheets: true })}>Do not import</TinyButton>
            )}
            <Button
              size="compact-xs"
              onClick={() => choose({ moreSheets: [...moreSheets, ...named('carers')] })}
            >
              {named('carers').length > 1 ? 'Import them too' : 'Import it too'}
            </Button>
          </>
        ) : (
          // The note about them comes first.
          index === 0 && skipped.length > 0 && <SkippedRows draft={draft} choose={choose} />
        ),
    })),
    ...(skipped.length === 0 && broughtBack.length > 0
      ? [
          {
            text: `You brought back ${counted(broughtBack.length, 'row')} that did not look like a carer.`,
            action: <SkippedRows draft={draft} choose={choose} />,
          },
        ]
      : []),
    ...(details
      ? [
          {
            text: `“${details}” has more details of these carers.`,
            action: (
              <Button size="compact-xs" onClick={() => choose({ join: { sheet: details } })}>
                Add its columns
              </Button>
            ),
          },
        ]
      : []),
  ];
  if (lines.length === 0) return null;
  return (
    <Notice tone={unread ? 'warning' : 'info'}>
      <Stack gap={4}>
        {lines.map(({ text, action }) => (
          <Group key={text} gap="xs" justify="space-between">
            <Text inherit flex="1 1 260px">
              {text}
            </Text>
            {action}
          </Group>
        ))}
      </Stack>
    </Notice>
  );
}
