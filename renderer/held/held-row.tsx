import { Badge, Button, type ButtonProps, Checkbox, Group, Paper, Stack, Text } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { IconCheck } from '@tabler/icons-react';
import { useRef } from 'react';
import type { ByField } from '../../core/contract/fields.ts';
import { type Answer, asksWho, type Candidate, type Hold } from '../../core/contract/plan.ts';
import { CarerSearch } from './carer-search.tsx';
import { type Compared, Comparison } from './comparison.tsx';
import { choiceLabels, decisionOf, headingOf, holdLabels } from './hold-wording.ts';

interface HeldRowProps {
  connectionId: string;
  /** As Excel numbers it. */
  row: number;
  texts: ByField<string>;
  holds: Hold[];
  /** Shows bank, NI and PPS details. */
  revealed: boolean;
  onAnswer(answer: Answer): void;
}

const TAKE_BACK: Answer = { decision: null };

function AnswerButton({ isChosen, ...button }: ButtonProps & { isChosen: boolean; onClick(): void }) {
  return (
    <Button
      size="xs"
      h="auto"
      mih={30}
      styles={{ label: { whiteSpace: 'normal', lineHeight: 1.2, paddingBlock: 4 } }}
      aria-pressed={isChosen}
      leftSection={isChosen && <IconCheck size={14} aria-hidden />}
      {...button}
      variant={isChosen ? 'filled' : (button.variant ?? 'default')}
    />
  );
}

interface LinkAnswersProps extends Pick<HeldRowProps, 'texts' | 'onAnswer'> {
  candidate: Candidate;
  isLinked: boolean;
}

function LinkAnswers({ candidate, isLinked, texts, onAnswer }: LinkAnswersProps) {
  const { carer, isArchived, mayGiveStaffId, hasComeBack = false, givesStaffId = false } = candidate;
  const link = (changes: Partial<Candidate>) =>
    onAnswer({ decision: 'link', link: { carer, hasComeBack, givesStaffId, ...changes } });
  return (
    <Stack gap={6} py={3} align="flex-start">
      {(isArchived || hasComeBack ? [true, false] : [false]).map((isReturning) => {
        const isChosen = isLinked && isReturning === hasComeBack;
        return (
          <AnswerButton
            key={String(isReturning)}
            variant={isReturning ? 'light' : 'default'}
            isChosen={isChosen}
            onClick={() => (isChosen ? onAnswer(TAKE_BACK) : link({ hasComeBack: isReturning }))}
          >
            {isReturning ? 'Same person, who has come back' : 'Same person'}
          </AnswerButton>
        );
      })}
      {isLinked && mayGiveStaffId && (
        <Checkbox
          size="xs"
          label={`Give them staff ID ${texts.external_id} in OneTouch`}
          checked={givesStaffId}
          onChange={(event) => link({ givesStaffId: event.currentTarget.checked })}
        />
      )}
    </Stack>
  );
}

/** A row that waits for a person, beside every carer or other row that its holds concern. */
export function HeldRow({ connectionId, row, texts, holds, revealed, onAnswer }: HeldRowProps) {
  const named = texts.lastname ? texts : (holds[0]?.carer?.texts ?? {});
  const name = [named.firstname, named.lastname].filter(Boolean).join(' ');
  const isDecided = decisionOf(holds) !== null;
  const questions = holds.filter(({ decision }) => decision !== 'link');
  const isLinked = questions.length < holds.length;
  const chosen = decisionOf(questions);
  const candidates = holds.filter(({ candidate }) => candidate);
  const hasRivals = candidates.length > 1;
  // Linking hides the other candidates, which could leave the shorter card out of sight.
  const card = useRef<HTMLElement>(null);
  useDidUpdate(() => void (isLinked && card.current?.scrollIntoView({ block: 'nearest' })), [isLinked]);

  // Several holds can concern one carer, each with a field of its own.
  const people = new Map<string, Compared>();
  for (const hold of holds) {
    const { carer, otherRow, candidate, message, decision } = hold;
    const theirs = carer?.texts ?? otherRow?.texts;
    if (!theirs) continue;
    const key = carer?.oneTouchId ?? 'row';
    const person = people.get(key) ?? {
      key,
      heading: headingOf(hold),
      texts: {},
      reasons: candidate && hasRivals ? (candidate.reasons ?? message) : undefined,
      answers: candidate && (
        <LinkAnswers isLinked={decision === 'link'} {...{ candidate, texts, onAnswer }} />
      ),
    };
    people.set(key, { ...person, texts: { ...person.texts, ...theirs } });
  }
  const fields = [...new Set(holds.flatMap((hold) => hold.fields))];

  return (
    <Paper ref={card} component="section" aria-label={`Held row ${row}`} p="sm" flex="none">
      <Stack gap="xs">
        <Group gap="xs">
          <Text fw={600}>{name}</Text>
          <Text size="sm" c="dimmed" flex={1}>
            {texts.external_id} · row {row}
          </Text>
          {holdLabels(holds).map((label) => (
            <Badge key={label} color={isDecided ? 'gray' : 'orange'}>
              {label}
            </Badge>
          ))}
        </Group>
        {hasRivals && (
          <Text size="sm">
            {candidates.length} carers in OneTouch look like this row. The likeliest is first.
            {people.size > 2 && ' Scroll sideways to see them all.'}
          </Text>
        )}
        {(hasRivals ? holds.filter(({ candidate }) => !candidate) : holds).map(({ key, message }) => (
          <Text key={key} size="sm">
            {message}
          </Text>
        ))}
        {people.size > 0 && (
          <Comparison people={[...people.values()]} {...{ row, texts, fields, revealed }} />
        )}
        <Group gap="xs">
          {questions.length > 0 &&
            (['skip', 'send'] as const).map((decision) => (
              <AnswerButton
                key={decision}
                isChosen={chosen === decision}
                // Taking an answer back removes any link too, so only the link's own button does that.
                onClick={() => onAnswer(chosen === decision && !isLinked ? TAKE_BACK : { decision })}
              >
                {choiceLabels(questions)[decision]}
              </AnswerButton>
            ))}
          {(isDecided || isLinked) && (
            <Text size="xs" c="dimmed">
              Remembered for next time. To take {isLinked ? 'the link' : 'it'} back, press its button again.
            </Text>
          )}
        </Group>
        {holds.some(asksWho) && (
          <CarerSearch account={connectionId} onLink={(link) => onAnswer({ decision: 'link', link })} />
        )}
      </Stack>
    </Paper>
  );
}
