import { Button, Group, SegmentedControl } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Run } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { NotChecked } from '../../import/work/not-checked.tsx';
import { ask } from '../../shell/engine/calls.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { PAGE_SIZE } from '../../ui/pager.tsx';
import { ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { AllRows } from './all-rows.tsx';
import { FirstRows } from './first-rows.tsx';
import { HeldRows } from './held-rows.tsx';
import { RejectedRows, SendRejected } from './rejected-rows.tsx';
import { OutcomeTable } from './row-table.tsx';
import { RunActions } from './run-actions.tsx';
import { RunNotices } from './run-notices.tsx';
import { Totals } from './totals.tsx';

type View = 'first' | 'fix' | 'held' | 'noted' | 'all';

/** The most pressing comes first. An undo has ended a run's trial, and the fixing and deciding of its rows. */
function viewsOf({
  counts,
  failures,
  stop,
  canCarryOn,
  undoing,
  noted,
}: Run): { value: View; label: string }[] {
  const written = counts.created + counts.updated;
  const isTrial = stop?.code === 'limit' && canCarryOn && written <= PAGE_SIZE;
  const special = [
    { value: 'first', label: 'Sent so far', count: isTrial ? written : 0 },
    failures.toFix > 0
      ? ({ value: 'fix', label: 'Rows to fix', count: failures.toFix } as const)
      : ({ value: 'fix', label: 'Left out', count: undoing ? 0 : failures.leftOut } as const),
    { value: 'held', label: 'Held rows', count: canCarryOn ? counts.held : 0 },
    { value: 'noted', label: 'For you to know', count: noted },
  ] as const;
  return [
    ...special
      .filter(({ count }) => count > 0)
      .map(({ value, label, count }) => ({ value, label: `${label} (${figure(count)})` })),
    { value: 'all', label: 'Every row' },
  ];
}

/** Changes each time that rows have been sent, after which those still to fix must be opened afresh. */
export function roundOf({ fixedBy, endedAt }: Run): string {
  return `${fixedBy.length} ${endedAt}`;
}

interface RunResultProps {
  run: Run;
  isAtWork: boolean;
  wanted?: 'held';
  staffIdToFix?: string;
}

export function RunResult({ run, isAtWork, wanted, staffIdToFix }: RunResultProps) {
  const views = viewsOf(run);
  const { toFix, toRetry } = run.failures;
  // Fixing rows signs in to OneTouch, which someone who has come only to look has not asked for.
  const canOpen: Partial<Record<View, boolean>> = { fix: isAtWork && toFix > 0, noted: toRetry === 0 };
  const usual = views.find(({ value }) => canOpen[value] !== false)?.value;
  // It starts as chosen, so that the grid stays when its last row is left out.
  const [chosen, setView] = useState(wanted ?? usual);
  const view = views.some(({ value }) => value === chosen) ? chosen : usual;
  const rejected = useQuery({
    queryKey: ['imports.openRejected', { runId: run.id }, roundOf(run)],
    queryFn: () => ask('imports.openRejected', { runId: run.id }),
    enabled: view === 'fix',
  });
  return (
    <>
      <ScreenBody>
        <Group justify="space-between">
          <Totals run={run} />
          {views.length > 1 && (
            <SegmentedControl<View>
              aria-label="Rows to list"
              size="xs"
              data={views}
              value={view}
              onChange={setView}
            />
          )}
        </Group>
        <RunNotices run={run} isDeciding={view === 'held'} isFixing={view === 'fix'} />
        {view === 'first' && <FirstRows runId={run.id} />}
        {view === 'fix' &&
          (rejected.isSuccess ? (
            <RejectedRows runId={run.id} opened={rejected.data} opensOn={staffIdToFix} />
          ) : (
            <NotChecked fileName={run.fileName} query={rejected} />
          ))}
        {view === 'held' && <HeldRows run={run} />}
        {view === 'noted' && <OutcomeTable runId={run.id} isNoted />}
        {view === 'all' && <AllRows run={run} />}
      </ScreenBody>
      <ScreenFooter>
        <RunActions run={run} />
        {view === 'fix' && toFix > 0 && rejected.data && <SendRejected opened={rejected.data} />}
        {view !== 'fix' && toFix > 0 && (
          <Button variant="light" onClick={() => setView('fix')}>
            Fix {counted(toFix, 'row')}
          </Button>
        )}
        {toFix === 0 && (
          <GoButton size="sm" to={{ screen: 'home' }}>
            Go to Home
          </GoButton>
        )}
      </ScreenFooter>
    </>
  );
}
