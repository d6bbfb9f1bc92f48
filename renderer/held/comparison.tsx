import { Badge, Table, Text } from '@mantine/core';
import { type ByField, FIELDS, type Field } from '../../core/contract/fields.ts';
import type { KnownCarer } from '../../core/contract/plan.ts';
import { shownValue } from '../wording/values.ts';

interface ComparisonProps {
  texts: ByField<string>;
  carer: KnownCarer;
  fields: Field[];
  revealed: boolean;
}

/** Capitals, spaces and the way that a date is written tell nobody apart. */
function essence(field: Field, text: string): string {
  const isDate = FIELDS[field].kind === 'date';
  const dated = isDate ? text.replace(/^(\d\d)\D(\d\d)\D(\d{4})$/, '$3-$2-$1') : text;
  return dated.toLowerCase().replace(/\s/g, '');
}

/** The sheet's row beside the carer in OneTouch. */
export function Comparison({ texts, carer, fields, revealed }: ComparisonProps) {
  return (
    <Table layout="fixed" verticalSpacing={3} withTableBorder style={{ overflowWrap: 'anywhere' }}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="32%">Field</Table.Th>
          <Table.Th>In your sheet</Table.Th>
          <Table.Th>In OneTouch</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {fields.map((field) => {
          const pair = { sheet: texts[field] ?? '', oneTouch: carer.texts[field] ?? '' };
          const [ours, theirs] = [essence(field, pair.sheet), essence(field, pair.oneTouch)];
          const differs = ours !== '' && theirs !== '' && ours !== theirs;
          return (
            <Table.Tr key={field} bg={differs ? 'var(--warning-wash)' : undefined}>
              <Table.Th scope="row" fw={400}>
                {FIELDS[field].label}{' '}
                {differs && (
                  <Badge color="orange" variant="transparent" size="sm" px={4}>
                    differs
                  </Badge>
                )}
              </Table.Th>
              {Object.entries(pair).map(([side, text]) => (
                <Table.Td key={side} fw={differs ? 600 : undefined}>
                  {shownValue(field, text, revealed) || (
                    <Text span inherit c="dimmed">
                      –
                    </Text>
                  )}
                </Table.Td>
              ))}
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
  );
}
