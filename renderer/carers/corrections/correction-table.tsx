import { Table } from '@mantine/core';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { KeptCorrection } from '../../../core/contract/history.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { dayOf } from '../../ui/wording/times.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { CarerLink } from '../carer-link.tsx';
import { ConfirmDrop, correctionName } from './confirm-drop.tsx';

function Whose({ correction: { carer, name, externalId, accountName } }: { correction: KeptCorrection }) {
  return (
    <Table.Td>
      <CarerLink carer={carer} name={name} back={{ screen: 'runs', view: 'corrections' }} />
      <SmallHint>
        {externalId || 'No staff ID'} · {accountName}
      </SmallHint>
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
        <SmallHint>{dayOf(at)}</SmallHint>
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
  const { revealed, revealSwitch } = useReveal();
  const dropping = useDialog<KeptCorrection>();
  return (
    <>
      <DataTable
        label="Corrections"
        verticalSpacing={6}
        columns={{
          ...(showsWhose && { Carer: '23%' }),
          Field: 112,
          'When the file has': 'auto',
          'Muster uses': 'auto',
          Drop: 60,
        }}
        unseen="Drop"
      >
        {corrections.map((correction) => (
          <Table.Tr
            key={`${correction.carer} ${correction.field} ${correction.text}`}
            style={{ verticalAlign: 'baseline' }}
          >
            {showsWhose && <Whose correction={correction} />}
            <What correction={correction} revealed={revealed} />
            <Table.Td pl={0}>
              <TinyButton
                aria-label={`Drop ${correctionName(correction)}`}
                onClick={() => dropping.open(correction)}
              >
                Drop
              </TinyButton>
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
      {corrections.some(({ field }) => field && isSensitive(field)) && revealSwitch}
      {dropping.subject && <ConfirmDrop correction={dropping.subject} onClose={dropping.close} />}
    </>
  );
}
