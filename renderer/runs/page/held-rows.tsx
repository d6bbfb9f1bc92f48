import { Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ByField } from '../../../core/contract/fields.ts';
import { type Answer, type Hold, isForSheet, isWaiting, keepsField } from '../../../core/contract/plan.ts';
import type { Run, RunRow } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { AnswerSeveral } from '../../import/held/answer-several.tsx';
import { HeldRow } from '../../import/held/held-row.tsx';
import { KeyInNotice } from '../../import/held/key-in-notice.tsx';
import { Line } from '../../import/held/line.tsx';
import { questionsOf, waitingHolds } from '../../import/held/questions.ts';
import { SheetQuestionLine } from '../../import/held/sheet-question.tsx';
import { ask, useAction } from '../../shell/engine/calls.ts';
import { ChangeList } from '../../ui/change-list.tsx';
import { Failure } from '../../ui/failure.tsx';
import { FirstLines } from '../../ui/first-lines.tsx';
import { NotLoaded } from '../../ui/loaded.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { Notice } from '../../ui/notice.tsx';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { useCarryOn } from './use-carry-on.tsx';

const LARGEST_PAGE = 1000;

/** Every page is read, to count the choices made and to make one for all. */
async function readHeld(id: string): Promise<RunRow[]> {
  const rows: RunRow[] = [];
  for (;;) {
    const page = await ask('runs.rows', { id, outcome: 'held', offset: rows.length, limit: LARGEST_PAGE });
    rows.push(...page.rows);
    if (page.rows.length < LARGEST_PAGE) return rows;
  }
}

/** What a row's holds keep back. */
function heldChanges(holds: Hold[], texts: ByField<string>) {
  const before = new Map(
    holds.flatMap(({ fields, carer }) => fields.map((field) => [field, carer?.texts[field]])),
  );
  return [...before].map(([field, from = null]) => ({ field, from, to: texts[field] ?? '' }));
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
        Answer below. Nothing is sent until you press “Act on my choices”.
        {notSent > 0 && ` That also sends the other ${counted(notSent, 'row')}.`}
      </Notice>
      {feedback}
    </>
  );
}

export function HeldRows({ run }: { run: Run }) {
  const { id, connection } = run;
  const query = useQuery({ queryKey: ['runs.rows', { id }, 'held'], queryFn: () => readHeld(id) });
  const decide = useAction('runs.decide', { queue: id });
  const { revealed, revealSwitch } = useReveal();
  if (!query.isSuccess) return <NotLoaded query={query} />;

  const rows = query.data.flatMap(({ row, name, externalId: staffId, held }) =>
    held ? { row, name, staffId, ...held } : [],
  );
  if (rows.length === 0) return <Text c="dimmed">No rows are held.</Text>;
  const answer = (numbers: number[], given: Answer) => decide.mutate({ id, rows: numbers, ...given });
  const hasSensitive = rows.some(({ holds }) => holds.some(({ fields }) => fields.some(isSensitive)));
  const toKeyIn = rows.filter(({ holds }) => holds.some(({ isToKeyIn }) => isToKeyIn)).length;
  const withOwnLine = rows.filter(({ holds }) => questionsOf(holds).length > 0);
  const sheetHolds = rows.flatMap((row) => row.holds.filter(isForSheet).map((hold) => ({ ...row, hold })));
  return (
    <>
      <ActOnChoices run={run} decided={rows.filter(({ holds }) => waitingHolds(holds).length === 0).length} />
      <KeyInNotice account={connection.id} count={toKeyIn} />
      <Group justify="flex-end">
        <AnswerSeveral rows={rows} onAnswer={answer} />
        {hasSensitive && revealSwitch}
      </Group>
      <Failure error={decide.error} />
      <ScrollPanel label="Held rows">
        {[...Map.groupBy(sheetHolds, ({ hold }) => hold.kind)].map(([kind, covered]) => {
          const numbers = [...new Set(covered.map(({ row }) => row))];
          const holds = covered.map(({ hold }) => hold);
          const message = [...new Set(holds.map((hold) => hold.message))].join(' ');
          const decision = holds.some(isWaiting) ? null : (holds[0]?.decision ?? null);
          return (
            <SheetQuestionLine
              key={kind}
              question={{ kind, message, decision, rows: numbers.length }}
              onAnswer={(given) => answer(numbers, given)}
            >
              <FirstLines>
                {covered.map(({ row, name, staffId, texts, hold }) => (
                  <Line key={`${row} ${hold.key}`} name={name} staffId={staffId}>
                    <ChangeList changes={heldChanges([hold], texts)} revealed={revealed} />
                  </Line>
                ))}
              </FirstLines>
            </SheetQuestionLine>
          );
        })}
        <FirstLines>
          {withOwnLine.map((held) => (
            <HeldRow
              key={held.row}
              {...held}
              revealed={revealed}
              connectionId={connection.id}
              onAnswer={(given) => answer([held.row], given)}
            >
              {revealed && (
                <ChangeList changes={heldChanges(held.holds.filter(keepsField), held.texts)} revealed />
              )}
            </HeldRow>
          ))}
        </FirstLines>
      </ScrollPanel>
    </>
  );
}
