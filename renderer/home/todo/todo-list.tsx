import { Group, Stack, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { TodoItem, TodoKind } from '../../../core/contract/todo.ts';
import { TODO_KINDS } from '../../../core/contract/todo.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountBadge } from '../../connections/account/account-badge.tsx';
import { Line } from '../../import/held/line.tsx';
import { AnswerButton, Question } from '../../import/held/question.tsx';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask, useAction } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { FirstLines } from '../../ui/first-lines.tsx';
import { ListSection } from '../../ui/list-section.tsx';
import { Hint } from '../../ui/text.tsx';
import { ItemActions } from './item-actions.tsx';

/** These go once OneTouch has been put right by hand, which Muster learns only by reading it. */
const DONE_IN_ONETOUCH: TodoKind[] = ['leaver', 'possibleLeaver', 'toKeyIn', 'toClear', 'kept'];

function CheckAgain({ items }: { items: TodoItem[] }) {
  const byHand = items.filter(({ kind }) => DONE_IN_ONETOUCH.includes(kind));
  const check = useMutation({
    async mutationFn() {
      for (const [connectionId = '', alike] of Map.groupBy(byHand, (item) => item.connectionId))
        await ask('carers.refresh', { connectionId, inFull: alike.flatMap(({ carer }) => carer ?? []) });
    },
    onSettled: () => rereadAfter('carers.refresh'),
    onError: announceFailure,
  });
  return (
    byHand.length > 0 && (
      <TinyButton ml="auto" loading={check.isPending} onClick={() => check.mutate()}>
        Check OneTouch again
      </TinyButton>
    )
  );
}

/** Carers who are held by one question, such as whether a column was sorted on its own, share a line. */
function byLine(items: TodoItem[]): TodoItem[][] {
  const lineOf = ({ key, kind, runId, message }: TodoItem) => (kind === 'held' ? `${runId} ${message}` : key);
  return [...Map.groupBy(items, lineOf).values()];
}

function ItemLine({ alike, namesAccount }: { alike: TodoItem[]; namesAccount: boolean }) {
  const [item, ...others] = alike as [TodoItem, ...TodoItem[]];
  const { name, externalId, isDismissed, connectionId = null } = item;
  const who =
    others.length > 0
      ? { name: `${name} and ${counted(others.length, 'other')}` }
      : { name, staffId: externalId };
  const account = useConnection(connectionId);
  const dismiss = useAction('todo.dismiss', { onError: announceFailure });
  return (
    <Line {...who}>
      <Question
        message={
          <>
            {item.brief ?? item.message}{' '}
            {namesAccount && account && <AccountBadge account={account} size="sm" />}
          </>
        }
      >
        <ItemActions item={item} />
        <AnswerButton
          variant="subtle"
          color="gray"
          onClick={() => dismiss.mutate({ keys: alike.map(({ key }) => key), isDismissed: !isDismissed })}
        >
          {isDismissed ? 'Put back' : 'Dismiss'}
        </AnswerButton>
      </Question>
    </Line>
  );
}

/** Everything that needs a person, the most urgent first. */
export function TodoList({ items }: { items: TodoItem[] }) {
  const dismiss = useAction('todo.dismiss', { onError: announceFailure });
  const open = items.filter(({ isDismissed }) => !isDismissed);
  const accounts = [...new Set(items.flatMap(({ connectionId }) => connectionId ?? []))];
  const account = useConnection(accounts[0] ?? null);
  const linesOf = (some: TodoItem[]) => (
    <FirstLines>
      {byLine(some).map((alike) => (
        <ItemLine key={alike[0]?.key} alike={alike} namesAccount={accounts.length > 1} />
      ))}
    </FirstLines>
  );
  const dismissAll = (some: TodoItem[]) =>
    some.length > 2 && (
      <AnswerButton
        variant="subtle"
        color="gray"
        onClick={() => dismiss.mutate({ keys: some.map(({ key }) => key), isDismissed: true })}
      >
        Dismiss all
      </AnswerButton>
    );
  return (
    <Stack component="section" aria-label="To do" gap="xs">
      <Group gap="xs">
        <Title order={2}>To do</Title>
        {account && accounts.length === 1 && open.length > 0 && <AccountBadge account={account} />}
        <CheckAgain items={open} />
      </Group>
      {open.length === 0 && <Hint>Nothing needs you.</Hint>}
      {[...Map.groupBy(open, ({ kind }) => kind)].map(([kind, alike]) => (
        <ListSection key={kind} title={TODO_KINDS[kind]} count={alike.length} action={dismissAll(alike)}>
          {linesOf(alike)}
        </ListSection>
      ))}
      <ListSection title="Dismissed" count={items.length - open.length} folded="them">
        {linesOf(items.filter(({ isDismissed }) => isDismissed))}
      </ListSection>
    </Stack>
  );
}
