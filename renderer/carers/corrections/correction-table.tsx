import { Button, Table, Text, VisuallyHidden } from '@mantine/core';
import { useState } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { KeptCorrection } from '../../../core/contract/history.ts';
import { isSensitive } from '../../ui/mask.ts';
import { RevealSwitch } from '../../ui/reveal-switch.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { dayOf } from '../../ui/wording/times.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { CarerLink } from '../carer-link.tsx';
import { ConfirmDrop, correctionName } from './confirm-drop.tsx';

function Whose({ correction: { carer, name, externalId, accountName } }: { correction: KeptCorrection }) {
  return (
    <Table.Td>
      <CarerLink carer={carer} name={name} back={{ screen: 'runs', view: 'corrections' }} />
      <Text size="xs" c="dimmed">
        {externalId || 'No staff ID'} · {accountName}
      </Text>
    </Table.Td>
  );
}

function What({
  correction: { field, text, to, at },
  revealed,
}: {
  correction: KeptCorrection;
  revealed: boolean;
}) {
  const shown = (value: string) => (field && shownValue(field, value, revealed)) || <i>blank</i>;
  return (
    <>
      <Table.Td>
        {field ? FIELDS[field].label : 'Whole row'}
        <Text size="xs" c="dimmed">
          {dayOf(at)}
        </Text>
      </Table.Td>
      {field ? (
        <>
          <Table.Td c="dimmed">{shown(text)}</Table.Td>
          <Table.Td fw={600}>{shown(to)}</Table.Td>
        </>
      ) : (
        <Table.Td colSpan={2}>Their row is left out, so they are not added.</Table.Td>
      )}
    </>
  );
}

interface CorrectionTableProps {
  corrections: KeptCorrection[];
  showsWhose?: boolean;
}

export function CorrectionTable({ corrections, showsWhose = false }: CorrectionTableProps) {
  const [revealed, setRevealed] = useState(false);
  const dropping = useDialog<KeptCorrection>();
  return (
    <>
      <ScrollPanel label="Corrections">
        <Table layout="fixed" stickyHeader verticalSpacing={6} style={{ overflowWrap: 'anywhere' }}>
          <Table.Thead>
            <Table.Tr>
              {showsWhose && <Table.Th w="23%">Carer</Table.Th>}
              <Table.Th w={112}>Field</Table.Th>
              <Table.Th>When the file has</Table.Th>
              <Table.Th>Muster uses</Table.Th>
              <Table.Th w={60}>
                <VisuallyHidden>Drop</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {corrections.map((correction) => (
              <Table.Tr
                key={`${correction.carer} ${correction.field} ${correction.text}`}
                style={{ verticalAlign: 'baseline' }}
              >
                {showsWhose && <Whose correction={correction} />}
                <What correction={correction} revealed={revealed} />
                <Table.Td pl={0}>
                  <Button
                    size="compact-xs"
                    variant="default"
                    aria-label={`Drop ${correctionName(correction)}`}
                    onClick={() => dropping.open(correction)}
                  >
                    Drop
                  </Button>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollPanel>
      {corrections.some(({ field }) => field && isSensitive(field)) && (
        <RevealSwitch revealed={revealed} onChange={setRevealed} />
      )}
      {dropping.subject && <ConfirmDrop correction={dropping.subject} onClose={dropping.close} />}
    </>
  );
}
