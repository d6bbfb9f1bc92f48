import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import type { Review } from '../../../core/contract/review.ts';
import { type RunOptions, runOptionsSchema } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { useGo } from '../../shell/place.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { useLeavers } from '../review/use-leavers.ts';
import { useChoose } from '../wizard/use-choose.ts';
import { AdvancedOptions } from './advanced-options.tsx';
import { LiveTick } from './live-tick.tsx';
import { targetsBlocker } from './result-targets.tsx';
import { sendCautions, sendFacts } from './send-facts.ts';
import { mostWrites } from './workload.ts';

const TRIAL_ROWS = 5;
const USUAL_OPTIONS = runOptionsSchema.parse({});

function buttonLabel(review: Review, account: string): string {
  const writes = mostWrites(review);
  if (writes === 0) return 'Finish, sending nothing';
  return `Send ${review.plan?.counts.uncompared ? 'up to ' : ''}${counted(writes, 'change')} to ${account}`;
}

/** What must be settled about the rows before they can be sent. */
function rowsBlocker({ questions, firstBankDetails }: Import, { counts, plan }: Review): string | undefined {
  if (counts.rows === 0) return 'Type in at least one carer.';
  if (counts.ready + counts.toRemember === 0 && !plan?.archives)
    return `No row is ready to send. ${counts.problems > 0 ? 'Fix the marked cells.' : 'Tick a row to bring it back.'}`;
  if (plan?.firstBankDetails && !firstBankDetails)
    return 'Answer the question about bank details in the list.';
  return questions[0]?.message;
}

interface SendFormProps {
  draft: Import;
  review: Review;
  /** Why the rows cannot be sent yet, if the screen around this form knows a reason. */
  waitsFor?: string;
  /** The buttons that leave without sending. */
  children: ReactNode;
}

/** The foot of Review, and of the dialog that sends a run's fixed rows. */
export function SendForm({ draft, review, waitsFor, children }: SendFormProps) {
  const go = useGo();
  const connection = useConnection(draft.connectionId);
  const choose = useChoose(draft.id);
  const { leavers, isChosen } = useLeavers(draft);
  const parent = useCall('runs.get', { id: draft.fixes ?? '' }, { enabled: draft.fixes !== null }).data;
  const [changed, setChanged] = useState<Partial<RunOptions>>({});
  const [isAdvanced, setAdvanced] = useState(draft.resendAll);
  const [confirmed, setConfirmed] = useState(false);
  const send = useAction('imports.send', {
    queue: draft.id,
    onDone: ({ id, fixes }) => go({ screen: 'run', id: fixes ?? id }),
  });
  const options = { ...USUAL_OPTIONS, ...draft.job?.options, ...parent?.options, ...changed };
  const writes = mostWrites(review);
  const isLiveWrite = connection?.practice === false && writes > 0;
  const lastLimit = send.variables?.options.limit;
  const blocker = waitsFor ?? rowsBlocker(draft, review) ?? targetsBlocker(options);
  const isAllowed = connection && !blocker && (confirmed || !isLiveWrite);

  function start(limit?: number) {
    send.mutate({
      id: draft.id,
      options: { ...options, limit, setAsideProblems: review.counts.problems > 0 },
    });
  }

  function starter(limit?: number) {
    return {
      disabled: !isAllowed || (send.isPending && lastLimit !== limit),
      loading: send.isPending && lastLimit === limit,
      // These buttons appear where Next was, so the second half of a double click must not press them.
      onClick: (event: MouseEvent) => event.detail <= 1 && start(limit),
    };
  }

  return (
    <Stack gap={8} flex={1} miw={0}>
      {send.error && (
        <AccountFailure
          error={send.error}
          connectionId={draft.connectionId}
          onRetry={() => start(lastLimit)}
        />
      )}
      <Text role="status" size="xs">
        <Text span inherit fw={600} c="orange">
          {blocker ?? sendCautions(review, leavers.filter((leaver) => !isChosen(leaver)).length).join(' ')}
        </Text>{' '}
        {sendFacts(draft, review, options.requestsPerSecond).join(' ')}
      </Text>
      {isLiveWrite && (
        <LiveTick ml="auto" accountName={connection.name} checked={confirmed} onChange={setConfirmed} />
      )}
      <Group gap={10} justify="flex-end">
        {children}
        <Button
          variant="subtle"
          mr="auto"
          px="xs"
          aria-expanded={isAdvanced}
          onClick={() => setAdvanced(!isAdvanced)}
        >
          Advanced
        </Button>
        {writes > TRIAL_ROWS && (
          <PlainButton
            title="Stops after five, so that you can look at them in OneTouch before sending the rest."
            {...starter(TRIAL_ROWS)}
          >
            Send five first
          </PlainButton>
        )}
        <Button
          color={isLiveWrite ? 'orange' : undefined}
          leftSection={writes > 0 && <IconSend size={16} aria-hidden />}
          {...starter()}
        >
          {waitsFor
            ? 'Send'
            : buttonLabel(review, connection?.practice === false ? connection.name : 'the practice account')}
        </Button>
      </Group>
      {isAdvanced && (
        <AdvancedOptions
          key={parent?.id}
          options={options}
          onChange={(changes) => setChanged({ ...changed, ...changes })}
        >
          {draft.operation !== 'create' && (
            <Checkbox
              label="Send unchanged rows too"
              checked={draft.resendAll}
              onChange={(event) => choose({ resendAll: event.currentTarget.checked })}
            />
          )}
        </AdvancedOptions>
      )}
    </Stack>
  );
}
