import { Table } from '@mantine/core';
import { useEffect } from 'react';
import type { QuestionKind } from '../../../../core/contract/result.ts';
import { counted } from '../../../../core/contract/words.ts';
import { useAction } from '../../../shell/engine/calls.ts';
import { TableHead } from '../../../ui/data-table.tsx';
import { sensitiveColumns } from '../../../ui/mask.ts';
import { useReveal } from '../../../ui/reveal-switch.tsx';
import { ScreenBody, ScrollPanel } from '../../../ui/screen.tsx';
import { EncodingChoice } from '../file/encoding-choice.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { ColumnNews } from './column-news.tsx';
import { EditsQuestion, FinderChoice, StillNeeded, TidyOffers } from './column-notices.tsx';
import { ColumnRow } from './column-row.tsx';
import { purposeOf } from './column-uses.ts';
import { DateOrderChoice } from './date-order-choice.tsx';
import { FixedValues } from './fixed-values.tsx';
import { RepeatedRowsChoice, SwappedDatesChoice } from './row-rules.tsx';

const WAITING_FOR: Partial<Record<QuestionKind, string>> = {
  dateOrder: 'Say which way round the dates are.',
  swappedDates: 'Say whether days and months have been swapped.',
  edits: 'Say whether to keep your changes.',
};

export function ColumnsStep(props: StepProps) {
  const { draft, choose } = props;
  const { revealed, revealSwitch } = useReveal();
  const { id, connectionId } = draft;
  // If the account cannot be read now, the next step will say why.
  const { mutate: mapByValues } = useAction('imports.mapByValues');
  useEffect(() => {
    if (connectionId) mapByValues({ id });
  }, [mapByValues, id, connectionId]);
  const columns = [...draft.columns.keys()];
  const unused = columns.filter((column) => purposeOf(draft, column) === 'none').length;
  const [waitingFor] = draft.questions.map(({ kind, message }) => WAITING_FOR[kind] ?? message);
  // The names in brackets are for the command line.
  const problems = draft.mappingProblems.join(' ').replace(/ \([a-z_]+\)/g, '');

  return (
    <>
      <ScreenBody>
        <StepHeading
          title="Check the columns"
          hint={`Check that each column goes to the right OneTouch field. ${unused > 0 ? `${counted(unused, 'column')} will not be ${props.isComparing ? 'compared' : 'imported'}.` : 'Every column is used.'}`}
        >
          <FinderChoice {...props} />
          {sensitiveColumns(draft).size > 0 && revealSwitch}
        </StepHeading>
        <StillNeeded {...props} />
        <EditsQuestion {...props} />
        {draft.isGarbled && <EncodingChoice {...props} />}
        <ColumnNews {...props} />
        <TidyOffers {...props} />
        <RepeatedRowsChoice {...props} />
        <SwappedDatesChoice {...props} />
        <DateOrderChoice {...props} />
        <ScrollPanel label="Columns and their fields">
          <Table data-fits layout="fixed" stickyHeader verticalSpacing={4}>
            <TableHead columns={{ 'Column in your file': '28%', 'OneTouch field': '26%', Result: 'auto' }} />
            <Table.Tbody>
              {columns.map((column) => (
                <ColumnRow key={column} {...{ draft, choose, column, revealed }} />
              ))}
            </Table.Tbody>
            <FixedValues {...props} revealed={revealed} />
          </Table>
        </ScrollPanel>
      </ScreenBody>
      <StepFooter
        isComparing={props.isComparing}
        blocker={problems || waitingFor}
        onBack={() => choose({ step: 'file' })}
        onNext={() => choose({ step: 'values' })}
      />
    </>
  );
}
