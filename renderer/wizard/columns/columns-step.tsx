import { Table, Text } from '@mantine/core';
import { useState } from 'react';
import { FIELD_NAMES, FIELDS, type Field } from '../../../core/contract/fields.ts';
import { columnsOf, type MappedField } from '../../../core/contract/mapping.ts';
import { counted } from '../../../core/contract/words.ts';
import { ScreenBody, ScrollPanel } from '../../layout/screen.tsx';
import { sensitiveColumns } from '../../masking/mask.ts';
import { RevealSwitch } from '../../masking/reveal-switch.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { columnName } from './column-names.ts';
import { DateOrderChoice } from './date-order-choice.tsx';
import { FieldRow } from './field-row.tsx';
import { LeavingRow } from './leaving-row.tsx';
import { RememberedMapping } from './remembered-mapping.tsx';

const GROUPS = [...new Set(FIELD_NAMES.map((field) => FIELDS[field].group))];

function GroupRow({ title }: { title: string }) {
  return (
    <Table.Tr bg="var(--canvas)">
      <Table.Th colSpan={3} scope="rowgroup" fz="xs" fw={600}>
        {title}
      </Table.Th>
    </Table.Tr>
  );
}

export function ColumnsStep({ draft, choose }: StepProps) {
  const [revealed, setRevealed] = useState(false);
  const sensitive = sensitiveColumns(draft);
  const used = new Set([draft.leavingColumn, ...draft.mapping.flatMap(({ origin }) => columnsOf(origin))]);
  const unused = draft.columns.flatMap((_, column) => (used.has(column) ? [] : [columnName(draft, column)]));
  const dateQuestion = draft.questions.some(({ kind }) => kind === 'dateOrder');

  function map(field: Field, mapped: MappedField | null) {
    const others = draft.mapping.filter((each) => each.field !== field);
    const mapping = mapped ? [...others, mapped] : others;
    choose({
      mapping: mapping.toSorted((a, b) => FIELD_NAMES.indexOf(a.field) - FIELD_NAMES.indexOf(b.field)),
    });
  }

  return (
    <>
      <ScreenBody>
        <StepHeading
          title="Check the columns"
          hint="Muster has matched what it could. Make sure the examples suit each field."
        >
          {sensitive.size > 0 && <RevealSwitch revealed={revealed} onChange={setRevealed} />}
        </StepHeading>
        <RememberedMapping draft={draft} />
        <DateOrderChoice draft={draft} choose={choose} />
        <ScrollPanel label="Fields and their columns">
          <Table data-fits layout="fixed" stickyHeader verticalSpacing={5}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th w="24%">OneTouch field</Table.Th>
                <Table.Th w="32%">Column in your file</Table.Th>
                <Table.Th>Examples</Table.Th>
              </Table.Tr>
            </Table.Thead>
            {GROUPS.map((group) => (
              <Table.Tbody key={group}>
                <GroupRow title={group} />
                {FIELD_NAMES.filter((field) => FIELDS[field].group === group).map((field) => (
                  <FieldRow
                    key={field}
                    draft={draft}
                    field={field}
                    revealed={revealed}
                    onChange={(mapped) => map(field, mapped)}
                  />
                ))}
              </Table.Tbody>
            ))}
            <Table.Tbody>
              <GroupRow title="Read by Muster, but never sent" />
              <LeavingRow draft={draft} choose={choose} />
            </Table.Tbody>
          </Table>
        </ScrollPanel>
        <Text size="sm" c="dimmed" flex="none" mah={64} style={{ overflowY: 'auto' }}>
          {unused.length === 0 ? (
            'Every column in your file is used.'
          ) : (
            <>
              <Text span inherit fw={600} c="bright">
                {counted(unused.length, 'column')} will not be imported:
              </Text>{' '}
              {unused.join(', ')}
            </>
          )}
        </Text>
      </ScreenBody>
      <StepFooter
        blocker={
          draft.mappingProblems.join(' ') || (dateQuestion ? 'Say which way round the dates are.' : undefined)
        }
        onBack={() => choose({ step: 'file' })}
        onNext={() => choose({ step: 'values' })}
      />
    </>
  );
}
