import { Anchor, Button, SimpleGrid, Text } from '@mantine/core';
import { obstacle } from '../../../core/contract/imports.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../engine/calls.ts';
import { Failure } from '../../feedback/failure.tsx';
import { Notice } from '../../feedback/notice.tsx';
import { ScreenBody } from '../../layout/screen.tsx';
import { useGo } from '../../navigation/place.ts';
import { figure } from '../../wording/figures.ts';
import { RowConditions } from '../filter/row-conditions.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { EncodingChoice } from './encoding-choice.tsx';
import { MarkedRowsQuestions } from './marked-rows-questions.tsx';
import { SheetNotes } from './sheet-notes.tsx';
import { SheetPreview } from './sheet-preview.tsx';
import { AccountSelect, OperationChoice } from './target-fields.tsx';

export function FileStep({ draft, choose, isComparing }: StepProps) {
  const go = useGo();
  const connections = useCall('connections.list', {});

  const headings = draft.columns.map(({ heading }) => heading);
  const isFiltered = draft.conditions.length > 0;

  const prefix = draft.mapping
    .find(({ field }) => field === 'external_id')
    ?.tidy?.find((step) => step.kind === 'prefix');
  const isTyped = draft.rowCount === 0 && draft.addedRows > 0;
  // A value that was typed in for everyone is in no column of this file, so it must be seen again.
  const isAsBefore =
    draft.rememberedFrom?.isExact &&
    !obstacle(draft) &&
    draft.mapping.every(({ origin }) => origin.kind !== 'fixed');

  function blocker() {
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
        {isAsBefore && !isComparing && !blocker() && (
          <Notice
            tone="success"
            actions={
              <Button size="xs" onClick={() => choose({ step: 'values' })}>
                Go straight to Review
              </Button>
            }
          >
            This has the same columns as {draft.rememberedFrom?.fileName}, and is read in the same way
            {prefix && `, with “${prefix.text}” before each staff ID`}.
          </Notice>
        )}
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
                <Text size="sm" c="dimmed" role="status">
                  {figure(draft.includedRowCount)} of {counted(draft.rowCount, 'row')}{' '}
                  {draft.includedRowCount === 1 ? 'passes' : 'pass'}
                </Text>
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
            : `${isFiltered ? `${counted(draft.includedRowCount, 'row')} to import` : `${counted(draft.rowCount, 'row')} found`}. ${isComparing ? 'Comparing sends nothing.' : 'Nothing is sent until the last step.'}`
        }
        blocker={blocker()}
        onBack={() => go({ screen: isComparing ? 'carers' : 'home' })}
        onNext={() => choose({ step: isTyped ? 'review' : 'columns' })}
      />
    </>
  );
}
