import { Anchor, SimpleGrid } from '@mantine/core';
import { counted } from '../../../../core/contract/words.ts';
import { useCall } from '../../../shell/engine/calls.ts';
import { useGo } from '../../../shell/place.ts';
import { Failure } from '../../../ui/failure.tsx';
import { ScreenBody } from '../../../ui/screen.tsx';
import { Hint } from '../../../ui/text.tsx';
import { figure } from '../../../ui/wording/figures.ts';
import { RowConditions } from '../filter/row-conditions.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { EncodingChoice } from './encoding-choice.tsx';
import { MarkedRowsQuestions } from './marked-rows-questions.tsx';
import { SheetNotes } from './sheet-notes.tsx';
import { SheetPreview } from './sheet-preview.tsx';
import { AccountSelect, OperationChoice } from './target-fields.tsx';
import { WhichJob } from './which-job.tsx';

export function FileStep({ draft, choose, isComparing }: StepProps) {
  const go = useGo();
  const connections = useCall('connections.list', {});

  const headings = draft.columns.map(({ heading }) => heading);
  const isFiltered = draft.conditions.length > 0;

  const isTyped = draft.rowCount === 0 && draft.addedRows > 0;
  function blocker() {
    if (draft.jobChoices.length > 0) return 'Say which job this file is for.';
    if (draft.questions.some(({ kind }) => kind === 'newSheets')) return 'Say what to do with the new sheet.';
    if (draft.rowCount === 0 && draft.table) return 'This table has no rows.';
    if (draft.rowCount === 0 && !isTyped)
      return 'There are no rows below the headings. Choose another sheet or heading row.';
    if (draft.questions.some(({ kind }) => kind === 'hiddenRows'))
      return 'Say what to do with the hidden rows.';
    if (draft.questions.some(({ kind }) => kind === 'struckRows'))
      return 'Say what to do with the struck-through rows.';
    if (draft.conditions.some(({ heading }) => !headings.includes(heading)))
      return 'Change or remove the filter whose column has gone.';
    if (isFiltered && draft.includedRowCount === 0) return 'No row passes the filter.';
    if (connections.data && !connections.data.some(({ id }) => id === draft.connectionId))
      return 'Choose an account.';
    return undefined;
  }

  return (
    <>
      <ScreenBody>
        <StepHeading title={isComparing ? 'What should be compared?' : 'Where should these carers go?'} />
        <WhichJob draft={draft} choose={choose} />
        <SimpleGrid cols={2} spacing="lg">
          <AccountSelect
            connections={connections.data}
            description={
              <Anchor component="button" inherit onClick={() => go({ screen: 'connections', edit: 'new' })}>
                Add a OneTouch login
              </Anchor>
            }
            value={draft.connectionId}
            onChange={(connectionId) => choose({ connectionId })}
          />
          {!isComparing && (
            <OperationChoice value={draft.operation} onChange={(operation) => choose({ operation })} />
          )}
        </SimpleGrid>
        <Failure error={connections.error} onRetry={() => void connections.refetch()} />
        <SheetNotes draft={draft} choose={choose} />
        <EncodingChoice draft={draft} choose={choose} />
        <MarkedRowsQuestions draft={draft} choose={choose} />
        {!isTyped && (
          <>
            <RowConditions
              conditions={draft.conditions}
              headings={headings}
              draft={draft}
              onChange={(conditions) => choose({ conditions })}
            >
              {isFiltered && (
                <Hint role="status">
                  {figure(draft.includedRowCount)} of {counted(draft.rowCount, 'row')}{' '}
                  {draft.includedRowCount === 1 ? 'passes' : 'pass'}
                </Hint>
              )}
            </RowConditions>
            <SheetPreview draft={draft} choose={choose} />
          </>
        )}
      </ScreenBody>
      <StepFooter
        note={
          isTyped
            ? 'Next you type the carers in. Nothing is sent until the last step.'
            : `${isFiltered ? `${counted(draft.includedRowCount, 'row')} to ${isComparing ? 'compare' : 'import'}` : `${counted(draft.rowCount, 'row')} found`}. ${isComparing ? 'Comparing sends nothing.' : 'Nothing is sent until the last step.'}`
        }
        blocker={blocker()}
        onBack={() => go({ screen: isComparing ? 'carers' : 'home' })}
        onNext={() => choose({ step: isTyped ? 'review' : 'columns' })}
      />
    </>
  );
}
