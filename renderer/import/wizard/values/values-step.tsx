import { Button } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { ImportStep } from '../../../../core/contract/imports.ts';
import { needsValuesStep, type SheetValue } from '../../../../core/contract/sheet-values.ts';
import { counted, listedFew } from '../../../../core/contract/words.ts';
import { AccountFailure } from '../../../connections/account/account-failure.tsx';
import { useAction, useCall } from '../../../shell/engine/calls.ts';
import { SmallButton } from '../../../ui/buttons.tsx';
import { DataTable } from '../../../ui/data-table.tsx';
import { announceFailure } from '../../../ui/failure.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { usePages } from '../../../ui/pager.tsx';
import { ScreenBody } from '../../../ui/screen.tsx';
import { Hint } from '../../../ui/text.tsx';
import { NotChecked } from '../../work/not-checked.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { ValueRow } from './value-row.tsx';

const keyOf = ({ field, text }: SheetValue) => `${field}:${text}`;

export function ValuesStep({ draft, choose, cameFrom }: StepProps & { cameFrom: ImportStep }) {
  const { id } = draft;
  const query = useCall('imports.values', { id });
  const match = useAction('imports.match', { queue: id, onError: announceFailure });
  const read = useAction('imports.readAccount');
  const inState = (state: SheetValue['state']) =>
    query.data?.filter((value) => value.state === state).length ?? 0;
  // What was matched in an earlier week goes last. What is matched now keeps its place, so that no row moves.
  const [matchedBefore, setMatchedBefore] = useState<string[]>();
  if (query.data && !matchedBefore)
    setMatchedBefore(query.data.filter(({ state }) => state === 'chosen').map(keyOf));
  const isOld = (value: SheetValue) => Number(matchedBefore?.includes(keyOf(value)));
  const toMatch = query.data?.filter(({ state }) => state !== 'exact').sort((a, b) => isOld(a) - isOld(b));
  const suggested = (toMatch ?? []).flatMap(({ field, text, isSafe, suggestions: [best] }) =>
    isSafe && best ? { field, text, to: best.id } : [],
  );
  const { shown, pager } = usePages(toMatch ?? []);

  const toShow = needsValuesStep(query.data ?? [], draft.job !== null);
  const [stays, setStays] = useState(cameFrom === 'review');
  if (toShow && !stays && !draft.job) setStays(true);
  const skip = query.isSuccess && !stays && !toShow;
  const goOn = useEffectEvent(() => choose({ step: 'review' }));
  useEffect(() => {
    if (skip) goOn();
  }, [skip]);

  return (
    <>
      <ScreenBody>
        <StepHeading
          title="Match your wording to OneTouch’s"
          hint="Match each value once for all its rows. Muster remembers your choices for this account."
        >
          <SmallButton
            flex="none"
            leftSection={<IconRefresh size={14} aria-hidden />}
            loading={read.isPending}
            onClick={() => read.mutate({ id })}
          >
            Read OneTouch’s lists again
          </SmallButton>
        </StepHeading>
        {read.error && (
          <AccountFailure
            error={read.error}
            connectionId={draft.connectionId}
            onRetry={() => read.mutate({ id })}
          />
        )}
        {!toMatch && <NotChecked importId={id} query={query} />}
        {toMatch?.length === 0 && <Notice tone="success">There is nothing to match.</Notice>}
        {toMatch && toMatch.length > 0 && (
          <>
            {suggested.length > 1 && (
              <Notice
                tone="info"
                actions={
                  <Button
                    size="xs"
                    loading={match.isPending}
                    onClick={() => match.mutate({ id, matches: suggested })}
                  >
                    Accept these {suggested.length}
                  </Button>
                }
              >
                These only correct a spelling, or use OneTouch’s word for the same thing:{' '}
                {listedFew(suggested.map(({ text }) => `“${text}”`))}.
              </Notice>
            )}
            <DataTable
              label="Values to match"
              data-fits
              verticalSpacing="xs"
              columns={{ 'Your file says': 'auto', 'In OneTouch': '34%', Match: 'auto' }}
            >
              {shown.map((value) => (
                <ValueRow
                  key={keyOf(value)}
                  value={value}
                  entries={value.choices ?? draft.account?.lists[value.field] ?? []}
                  onMatch={(to) =>
                    match.mutate({ id, matches: [{ field: value.field, text: value.text, to }] })
                  }
                />
              ))}
            </DataTable>
            {pager}
          </>
        )}
        {inState('exact') > 0 && (
          <Hint>{counted(inState('exact'), 'value')} matched OneTouch’s own lists without help.</Hint>
        )}
        {draft.account?.notes.map((note) => (
          <Notice key={note} tone="info">
            {note}
          </Notice>
        ))}
      </ScreenBody>
      <StepFooter
        blocker={
          inState('ambiguous') > 0
            ? `Choose for the ${counted(inState('ambiguous'), 'value')} that could mean two things.`
            : undefined
        }
        note={
          inState('unknown') > 0
            ? `${counted(inState('unknown'), 'value')} not matched. You can go on, and fix those rows next.`
            : undefined
        }
        onBack={() => choose({ step: 'columns' })}
        onNext={toMatch && (() => choose({ step: 'review' }))}
      />
    </>
  );
}
