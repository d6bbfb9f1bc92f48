import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import { useState } from 'react';
import type { Run } from '../../core/contract/runs.ts';
import { useCall } from '../engine/calls.ts';
import { Loaded } from '../feedback/loaded.tsx';
import { ScreenBody, ScreenFooter } from '../layout/screen.tsx';
import { useGo } from '../navigation/place.ts';
import { figure } from '../wording/figures.ts';
import { AllRows } from './all-rows.tsx';
import { RejectedRows, SendRejected } from './rejected-rows.tsx';
import { RunNotices } from './run-notices.tsx';
import { SaveResults } from './save-results.tsx';
import { Totals } from './totals.tsx';

export function RunResult({ run }: { run: Run }) {
  const go = useGo();
  const [view, setView] = useState<'fix' | 'all'>('fix');
  const toFix = run.counts.failed - run.failedSentAgain;
  const fixing = toFix > 0 && view === 'fix';
  const rejected = useCall('imports.openRejected', { runId: run.id }, { enabled: toFix > 0 });
  return (
    <>
      <ScreenBody>
        <Group justify="space-between">
          <Totals run={run} />
          {toFix > 0 && (
            <SegmentedControl
              aria-label="Rows to list"
              size="xs"
              data={[
                { value: 'fix', label: `Rows to fix (${figure(toFix)})` },
                { value: 'all', label: 'Every row' },
              ]}
              value={view}
              onChange={setView}
            />
          )}
        </Group>
        <RunNotices run={run} />
        {fixing ? (
          <Loaded query={rejected}>{(draft) => <RejectedRows runId={run.id} opened={draft} />}</Loaded>
        ) : (
          <AllRows run={run} />
        )}
      </ScreenBody>
      <ScreenFooter>
        <SaveResults run={run} />
        <Text size="sm" c="dimmed" flex={1} ta="right">
          {fixing && 'Fix the marked cells, then send only those rows.'}
        </Text>
        {fixing && rejected.data && <SendRejected opened={rejected.data} />}
        {!fixing && (
          <Button variant="default" onClick={() => go({ screen: 'home' })}>
            Import another file
          </Button>
        )}
      </ScreenFooter>
    </>
  );
}
