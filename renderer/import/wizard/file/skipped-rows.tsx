import { Modal, Stack, Table, Text } from '@mantine/core';
import { SKIPPED_KINDS } from '../../../../core/contract/imports.ts';
import { counted } from '../../../../core/contract/words.ts';
import { PlainButton, TinyButton } from '../../../ui/buttons.tsx';
import { DialogFooter } from '../../../ui/dialog-footer.tsx';
import { mask, sensitiveColumns } from '../../../ui/mask.ts';
import { ScrollPanel } from '../../../ui/screen.tsx';
import { Hint } from '../../../ui/text.tsx';
import { useDialog } from '../../../ui/use-dialog.ts';
import type { StepProps } from '../step.tsx';

/** The totals, footers and the like that were passed over, any of which can be brought back. */
export function SkippedRows({ draft, choose }: StepProps) {
  const { skipped, broughtBack } = draft;
  const dialog = useDialog();
  const sensitive = sensitiveColumns(draft);
  if (skipped.length + broughtBack.length === 0) return null;
  return (
    <>
      <TinyButton onClick={() => dialog.open(true)}>See those rows…</TinyButton>
      {dialog.subject && (
        <Modal opened size={680} title="Rows that are not carers" onClose={dialog.close}>
          <Stack gap="sm" mah="max(90vh - 80px, 360px)">
            <Hint>These are not sent, and are not problems. If one is a carer after all, bring it back.</Hint>
            <ScrollPanel label="Rows that are not carers">
              <Table layout="fixed" verticalSpacing={6}>
                <Table.Tbody>
                  {skipped.map(({ row, kind, cells }) => (
                    <Table.Tr key={row}>
                      <Table.Th scope="row" w={170} fw={400} c="dimmed">
                        Row {row}, {SKIPPED_KINDS[kind][0]}
                      </Table.Th>
                      <Table.Td>
                        <Text size="sm" truncate>
                          {cells
                            .flatMap((cell, column) =>
                              cell && sensitive.has(column) ? mask(cell) : cell || [],
                            )
                            .join('  ·  ')}
                        </Text>
                      </Table.Td>
                      <Table.Td w={120}>
                        <TinyButton
                          aria-label={`Bring back row ${row}`}
                          onClick={() => choose({ broughtBack: [...broughtBack, row] })}
                        >
                          Bring back
                        </TinyButton>
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            </ScrollPanel>
            <DialogFooter cancelLabel="Close" onCancel={dialog.close}>
              {broughtBack.length > 0 && (
                <PlainButton onClick={() => choose({ broughtBack: [] })}>
                  Take out the {counted(broughtBack.length, 'row')} that you brought back
                </PlainButton>
              )}
            </DialogFooter>
          </Stack>
        </Modal>
      )}
    </>
  );
}
