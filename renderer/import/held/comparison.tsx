import { Badge, Box, Stack, Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { type ByField, FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Candidate, Hold, LinkChoice } from '../../../core/contract/plan.ts';
import { shownValue } from '../../ui/wording/values.ts';
import classes from './comparison.module.css';
import { headingOf, linkLabel } from './hold-wording.ts';
import { AnswerButton } from './question.tsx';

const LABEL_WIDTH = 96;
const NARROWEST_COLUMN = 150;

/** A carer, or another row of the sheet, that a held row is compared with. */
interface Compared {
  key: string;
  heading: string;
  texts: ByField<string>;
  reasons?: string;
  answers?: ReactNode;
}

interface ComparisonProps {
  row: number;
  texts: ByField<string>;
  holds: Hold[];
  revealed: boolean;
  onLink(link: LinkChoice): void;
  /** The answers that link the row to nobody, which go under the row's own heading. */
  children: ReactNode;
}

function linkButtons({ carer, isArchived }: Candidate, onLink: ComparisonProps['onLink']) {
  return (
    <Stack gap={6} align="flex-start">
      {(isArchived ? [true, false] : [false]).map((hasComeBack) => (
        <AnswerButton key={String(hasComeBack)} onClick={() => onLink({ carer, hasComeBack })}>
          {linkLabel({ hasComeBack, isArchived })}
        </AnswerButton>
      ))}
    </Stack>
  );
}

function peopleIn(holds: Hold[], onLink: ComparisonProps['onLink']): Compared[] {
  const hasRivals = holds.filter(({ candidate }) => candidate).length > 1;
  return holds.flatMap((hold) => {
    const { key, carer, otherRow, candidate, message } = hold;
    const texts = carer?.texts ?? otherRow?.texts;
    const reasons = candidate && hasRivals ? (candidate.reasons ?? message) : undefined;
    const answers = candidate && linkButtons(candidate, onLink);
    return texts ? { key, heading: headingOf(hold), texts, reasons, answers } : [];
  });
}

/** Capitals, spaces and the way that a date is written tell nobody apart. */
function essence(field: Field, text = ''): string {
  const isDate = FIELDS[field].kind === 'date';
  const dated = isDate ? text.replace(/^(\d\d)\D(\d\d)\D(\d{4})$/, '$3-$2-$1') : text;
  return dated.toLowerCase().replace(/\s/g, '');
}

/** The sheet's row beside everybody whom it may be about. */
export function Comparison({ row, texts, holds, revealed, onLink, children }: ComparisonProps) {
  const people = peopleIn(holds, onLink);
  const fields = [...new Set(holds.flatMap((hold) => hold.fields))];
  const shown = (field: Field, text = '') => shownValue(field, text, revealed) || '–';
  const extraRow = (label: string, part: 'reasons' | 'answers', own?: ReactNode) =>
    (own || people.some((person) => person[part])) && (
      <Table.Tr fz="xs">
        <Table.Th scope="row" fw={400}>
          {label}
        </Table.Th>
        <Table.Td>{own}</Table.Td>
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
          {extraRow('Your answer', 'answers', children)}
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
                      <Badge color="orange" variant="light" size="sm">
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
