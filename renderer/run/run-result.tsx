import { Button, Group, SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import type { Run } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { useCall } from '../engine/calls.ts';
import { ScreenBody, ScreenFooter } from '../layout/screen.tsx';
import { useGo } from '../navigation/place.ts';
import { PAGE_SIZE } from '../paging/pager.tsx';
import { figure } from '../wording/figures.ts';
import { NotChecked } from '../work/not-checked.tsx';
import { AllRows } from './all-rows.tsx';
import { FirstRows } from './first-rows.tsx';
import { HeldRows } from './held-rows.tsx';
import { RejectedRows, SendRejected } from './rejected-rows.tsx';
import { rowsToFix } from './rows-to-fix.ts';
import { RunActions } from './run-actions.tsx';
import { RunNotices } from './run-notices.tsx';
import { Totals } from './totals.tsx';

type View = 'first' | 'fix' | 'held' | 'all';

/** The most pressing comes first. */
function viewsOf(run: Run): { value: View; label: string }[] {
  const { created, updated, held } = run.counts;
  const isTrial = run.stop?.code === 'limit' && created + updated <= PAGE_SIZE;
  const special = [
    { value: 'first', label: 'Sent so far', count: isTrial ? created + updated : 0 },
    { value: 'fix', label: 'Rows to fix', count: rowsToFix(run) },
    { value: 'held', label: 'Held rows', count: held },
  ] as const;
  return [
    ...special
      .filter(({ count }) => count > 0)
      .map(({ value, label, count }) => ({ value, label: `${label} (${figure(count)})` })),
    { value: 'all', label: 'Every row' },
  ];
}

export function RunResult({ run, isAtWork }: { run: Run; isAtWork: boolean }) {
  const go = useGo();
  const views = viewsOf(run);
  const [chosen, setView] = useState<View>();
  // Fixing rows signs in to OneTouch, which someone who has come only to look has not asked for.
  const usual = views.find(({ value }) => isAtWork || value !== 'fix');
  const view = (views.find(({ value }) => value === chosen) ?? usual)?.value;
  const toFix = rowsToFix(run);
  const rejected = useCall('imports.openRejected', { runId: run.id }, { enabled: view === 'fix' });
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
        <RunNotices run={run} />
        {view === 'first' && <FirstRows runId={run.id} />}
        {view === 'fix' &&
          (rejected.isSuccess ? (
            <RejectedRows runId={run.id} opened={rejected.data} />
          ) : (
            <NotChecked fileName={run.fileName} query={rejected} />
          ))}
        {view === 'held' && <HeldRows run={run} />}
        {view === 'all' && <AllRows run={run} />}
      </ScreenBody>
      <ScreenFooter>
        <RunActions run={run} />
        {view === 'fix' && rejected.data && <SendRejected opened={rejected.data} />}
        {view !== 'fix' && toFix > 0 && (
          <Button variant="light" onClick={() => setView('fix')}>
            Fix {counted(toFix, 'row')}
          </Button>
        )}
        {toFix === 0 && (
          <Button variant="default" onClick={() => go({ screen: 'home' })}>
            Import another file
          </Button>
        )}
      </ScreenFooter>
    </>
  );
}
