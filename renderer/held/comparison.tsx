import { Badge, Box, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { type ByField, FIELDS, type Field } from '../../core/contract/fields.ts';
import { shownValue } from '../wording/values.ts';
import classes from './comparison.module.css';

const LABEL_WIDTH = 96;
const NARROWEST_COLUMN = 150;

/** A carer, or another row of the sheet, that a held row is compared with. */
export interface Compared {
  key: string;
  heading: string;
  texts: ByField<string>;
  reasons?: string;
  answers?: ReactNode;
}

interface ComparisonProps {
  row: number;
  texts: ByField<string>;
  people: Compared[];
  fields: Field[];
  revealed: boolean;
}

/** Capitals, spaces and the way that a date is written tell nobody apart. */
function essence(field: Field, text = ''): string {
  const isDate = FIELDS[field].kind === 'date';
  const dated = isDate ? text.replace(/^(\d\d)\D(\d\d)\D(\d{4})$/, '$3-$2-$1') : text;
  return dated.toLowerCase().replace(/\s/g, '');
}

/** The sheet's row beside everybody whom it may be about. */
export function Comparison({ row, texts, people, fields, revealed }: ComparisonProps) {
  const shown = (field: Field, text = '') => shownValue(field, text, revealed) || '–';
  const extraRow = (label: string, part: 'reasons' | 'answers') =>
    people.some((person) => person[part]) && (
      <Table.Tr fz="xs">
        <Table.Th scope="row" fw={400}>
          {label}
        </Table.Th>
        <Table.Td />
        {people.map((person) => (
          <Table.Td key={person.key}>{person[part]}</Table.Td>
        ))}
      </Table.Tr>
    );
  return (
    <Box role="group" aria-label="Side by side" tabIndex={0} style={{ overflowX: 'auto' }}>
      <Table
        className={classes.table}
        verticalSpacing={3}
        horizontalSpacing={6}
        miw={LABEL_WIDTH + NARROWEST_COLUMN * (people.length + 1)}
        style={{ '--label-width': `${LABEL_WIDTH}px` }}
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={LABEL_WIDTH}>Field</Table.Th>
            <Table.Th>Row {row} of your sheet</Table.Th>
            {people.map(({ key, heading }) => (
              <Table.Th key={key}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {extraRow('Why', 'reasons')}
          {extraRow('Is it them?', 'answers')}
          {fields.map((field) => (
            <Table.Tr key={field}>
              <Table.Th scope="row" fw={400}>
                {FIELDS[field].label}
              </Table.Th>
              <Table.Td>{shown(field, texts[field])}</Table.Td>
              {people.map((person) => {
                const [ours, theirs] = [essence(field, texts[field]), essence(field, person.texts[field])];
                const differs = ours !== '' && theirs !== '' && ours !== theirs;
                return (
                  <Table.Td key={person.key} data-differs={differs || undefined}>
                    {shown(field, person.texts[field])}{' '}
                    {differs && (
                      <Badge color="orange" variant="transparent" size="sm" px={0}>
                        differs
                      </Badge>
                    )}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
