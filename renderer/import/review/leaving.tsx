import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { Failure } from '../../feedback/failure.tsx';
import { useDialog } from '../../feedback/use-dialog.ts';
import { Line } from '../../held/line.tsx';
import { FirstLines } from '../../paging/first-lines.tsx';
import type { StepProps } from '../../wizard/step.tsx';
import { LeaversDialog } from './leavers-dialog.tsx';
import { ListSection } from './list-section.tsx';
import { useLeavers } from './use-leavers.ts';

interface LeavingProps extends StepProps {
  /** How many rows archive their carer. `children` are their lines. */
  rows: number;
  children: ReactNode;
}

/** The carers whom their own rows archive, then those who may have left and are archived only if that is chosen. */
export function Leaving({ draft, choose, rows, children }: LeavingProps) {
  const { query, leavers, isChosen } = useLeavers(draft);
  const dialog = useDialog();
  const status = draft.account?.lists.status?.find(({ id }) => id === draft.archive?.statusId);
  const action = leavers.length > 0 && (
    <Button size="compact-xs" variant="default" onClick={() => dialog.open(true)}>
      Choose who to archive…
    </Button>
  );
  return (
    <>
      <Failure error={query.error} onRetry={() => void query.refetch()} />
      {draft.isCompleteList && !query.isFetching && query.data?.length === 0 && (
        <Text role="status" size="sm" c="dimmed">
          No leavers found
        </Text>
      )}
      <ListSection title="Leaving" count={rows + leavers.length} action={action}>
        {children}
        <FirstLines>
          {leavers.map((leaver) => (
            <Line
              key={leaver.key}
              name={[leaver.texts.firstname, leaver.texts.lastname].join(' ')}
              staffId={leaver.externalId}
            >
              {leaver.leftOn ? `Left on ${readableDate(leaver.leftOn)}. ` : 'Not in your file. '}
              {isChosen(leaver)
                ? `Will be archived as “${status?.name}”.`
                : 'Not archived unless you choose to.'}
            </Line>
          ))}
        </FirstLines>
      </ListSection>
      {dialog.subject && (
        <LeaversDialog draft={draft} choose={choose} leavers={leavers} onClose={dialog.close} />
      )}
    </>
  );
}
