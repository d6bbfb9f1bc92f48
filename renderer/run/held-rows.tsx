import { Button, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Decision } from '../../core/contract/plan.ts';
import type { Run, RunRow } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { ask, useAction } from '../engine/calls.ts';
import { Failure } from '../feedback/failure.tsx';
import { NotLoaded } from '../feedback/loaded.tsx';
import { Notice } from '../feedback/notice.tsx';
import { HeldRow } from '../held/held-row.tsx';
import { decisionOf } from '../held/hold-wording.ts';
import { KeyInNotice } from '../held/key-in-notice.tsx';
import { isSensitive } from '../masking/mask.ts';
import { RevealSwitch } from '../masking/reveal-switch.tsx';
import { PAGE_SIZE, Pager, pageRange } from '../paging/pager.tsx';
import { figure } from '../wording/figures.ts';
import { useCarryOn } from './use-carry-on.tsx';

const LARGEST_PAGE = 1000;
const FOR_ALL: { label: string; decision: Decision | null }[] = [
  { label: 'Skip all', decision: 'skip' },
  { label: 'Send all anyway', decision: 'send' },
  { label: 'Clear choices', decision: null },
];

/** Every page is read, to count the choices made and to make one for all. */
async function readHeld(id: string): Promise<RunRow[]> {
  const rows: RunRow[] = [];
  for (;;) {
    const page = await ask('runs.rows', { id, outcome: 'held', offset: rows.length, limit: LARGEST_PAGE });
    rows.push(...page.rows);
    if (page.rows.length < LARGEST_PAGE) return rows;
  }
}

function ActOnChoices({ run, decided }: { run: Run; decided: number }) {
  const { start, isPending, feedback } = useCarryOn(run);
  const { held, notSent } = run.counts;
  return (
    <>
      <Notice
        tone="warning"
        title={`${counted(held, 'row')} held for you to decide: ${figure(decided)} decided`}
        actions={
          <Button size="xs" disabled={decided === 0} loading={isPending} onClick={start}>
            {notSent > 0 ? 'Act on my choices and carry on' : 'Act on my choices'}
          </Button>
        }
      >
        A choice sends nothing until you act on it.
        {notSent > 0 && ` The ${counted(notSent, 'row')} not yet sent will go then too.`}
      </Notice>
      {feedback}
    </>
  );
}

export function HeldRows({ run }: { run: Run }) {
  const { id } = run;
  const query = useQuery({ queryKey: ['runs.rows', { id }, 'held'], queryFn: () => readHeld(id) });
  const decide = useAction('runs.decide', { queue: id });
  const [page, setPage] = useState(1);
  const [revealed, setRevealed] = useState(false);
  if (!query.isSuccess) return <NotLoaded query={query} />;

  const rows = query.data.flatMap(({ row, held }) => (held ? { row, ...held } : []));
  if (rows.length === 0) return <Text c="dimmed">No rows are held.</Text>;
  const hasSensitive = rows.some(({ holds }) => holds.some(({ fields }) => fields.some(isSensitive)));
  const toKeyIn = rows.filter(({ holds }) =>
    holds.some((hold) => hold.isToKeyIn && hold.decision === 'link'),
  ).length;
  // Sending a linked row anyway would add its carer a second time.
  const forAll = (decision: Decision | null) =>
    rows.flatMap(({ row, holds }) => (decision && decisionOf(holds) === 'link' ? [] : row));
  const { offset } = pageRange(page);
  return (
    <>
      <ActOnChoices run={run} decided={rows.filter(({ holds }) => decisionOf(holds)).length} />
      {toKeyIn > 0 && <KeyInNotice account={run.connection.id} count={toKeyIn} />}
      {(rows.length > 1 || hasSensitive) && (
        <Group justify="space-between">
          <Group gap="xs">
            {rows.length > 1 &&
              FOR_ALL.map(({ label, decision }) => (
                <Button
                  key={label}
                  size="xs"
                  variant="default"
                  onClick={() => decide.mutate({ id, rows: forAll(decision), decision })}
                >
                  {label}
                </Button>
              ))}
          </Group>
          {hasSensitive && <RevealSwitch revealed={revealed} onChange={setRevealed} />}
        </Group>
      )}
      <Failure error={decide.error} />
      <Stack key={page} gap="sm" mih={120} pos="relative" style={{ overflowY: 'auto' }}>
        {rows.slice(offset, offset + PAGE_SIZE).map((held) => (
          <HeldRow
            key={held.row}
            {...held}
            revealed={revealed}
            connectionId={run.connection.id}
            onAnswer={(answer) => decide.mutate({ id, rows: [held.row], ...answer })}
          />
        ))}
      </Stack>
      <Pager page={page} total={rows.length} onChange={setPage} />
    </>
  );
}
