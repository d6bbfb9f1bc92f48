import { Button, Checkbox, Stack } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Import } from '../../core/contract/imports.ts';
import type { Review } from '../../core/contract/review.ts';
import { type RunOptions, runOptionsSchema } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { AccountFailure } from '../account/account-failure.tsx';
import { useAction, useCall } from '../engine/calls.ts';
import { useConnection } from '../engine/use-connection.ts';
import { useGo } from '../navigation/place.ts';
import { SweepingNotice } from '../plan/sweeping-notice.tsx';
import { useChoose } from '../wizard/use-choose.ts';
import { figure } from '../wording/figures.ts';
import { AdvancedOptions } from './advanced-options.tsx';
import { LiveTick } from './live-tick.tsx';
import { targetsBlocker } from './result-targets.tsx';
import { SendSummary } from './send-summary.tsx';
import { rowsToSend, type Workload, workloadOf, writesOf } from './workload.ts';

const TRIAL_ROWS = 5;
const USUAL_OPTIONS = runOptionsSchema.parse({});

function buttonLabel(workload: Workload, { problems, toRemember }: Review['counts']): string {
  const rows = rowsToSend(workload);
  const { uncompared, archives } = workload;
  const archiving = archives > 0 ? `, archive ${figure(archives)}` : '';
  if (writesOf(workload) === 0) return toRemember > 0 ? 'Keep corrections, send nothing' : 'Send';
  if (uncompared > 0) {
    return rows === 0
      ? `Compare ${counted(uncompared, 'carer')}, send any changes${archiving}`
      : `Send ${counted(rows, 'row')} and up to ${figure(uncompared)} more${archiving}`;
  }
  if (rows === 0) return `Archive ${counted(archives, 'carer')}`;
  if (archives > 0 || problems === 0) return `Send ${counted(rows, 'row')}${archiving}`;
  return `Send the ${counted(rows, 'good row')}, keep ${figure(problems)} to fix`;
}

interface SendFormProps {
  draft: Import;
  review: Review;
  /** Lays the parts out: the wizard has a footer, and a run's rejected rows have a dialog. */
  children(parts: { body: ReactNode; button: ReactNode; blocker: string | undefined }): ReactNode;
}

export function SendForm({ draft, review, children }: SendFormProps) {
  const go = useGo();
  const connection = useConnection(draft.connectionId);
  const choose = useChoose(draft.id);
  const parent = useCall('runs.get', { id: draft.fixes ?? '' }, { enabled: draft.fixes !== null }).data;
  const [changed, setChanged] = useState<Partial<RunOptions>>({});
  const [confirmed, setConfirmed] = useState(false);
  const send = useAction('imports.send', {
    queue: draft.id,
    onDone: ({ id, fixes }) => go({ screen: 'run', id: fixes ?? id }),
  });
  const options = { ...USUAL_OPTIONS, ...parent?.options, ...changed };
  const live = connection?.practice === false;
  const workload = workloadOf(draft, review);
  const writes = writesOf(workload);
  const isLiveWrite = live && writes > 0;
  const lastLimit = send.variables?.options.limit;

  function start(limit?: number) {
    send.mutate({
      id: draft.id,
      options: { ...options, limit, setAsideProblems: review.counts.problems > 0 },
    });
  }

  function blocker() {
    if (draft.questions[0]) return draft.questions[0].message;
    if (writes + review.counts.toRemember === 0) return 'Nothing would be sent.';
    return isLiveWrite && !confirmed ? 'Tick the box to confirm the account.' : targetsBlocker(options);
  }

  function starter(limit?: number) {
    return {
      disabled: !connection || blocker() !== undefined || (send.isPending && lastLimit !== limit),
      loading: send.isPending && lastLimit === limit,
      // These buttons appear where Next was, so the second half of a double click must not press them.
      onClick: (event: MouseEvent) => event.detail <= 1 && start(limit),
    };
  }

  const body = (
    <Stack gap="sm">
      {send.error && (
        <AccountFailure
          error={send.error}
          connectionId={draft.connectionId}
          onRetry={() => start(lastLimit)}
        />
      )}
      <SweepingNotice plan={review.plan} />
      <SendSummary
        draft={draft}
        review={review}
        connection={connection}
        requestsPerSecond={options.requestsPerSecond}
      >
        {isLiveWrite && (
          <LiveTick mt="sm" accountName={connection.name} checked={confirmed} onChange={setConfirmed} />
        )}
      </SendSummary>
      <AdvancedOptions
        key={parent?.id}
        open={draft.resendAll}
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
    </Stack>
  );
  const button = (
    <>
      {writes > TRIAL_ROWS && (
        <Button
          variant="default"
          flex="none"
          title="Stops after five, so that you can look at them in OneTouch before sending the rest."
          {...starter(TRIAL_ROWS)}
        >
          Send five first
        </Button>
      )}
      <Button
        flex="none"
        color={isLiveWrite ? 'orange' : undefined}
        leftSection={writes > 0 && <IconSend size={16} aria-hidden />}
        {...starter()}
      >
        {buttonLabel(workload, review.counts)}
      </Button>
    </>
  );
  return children({ body, button, blocker: blocker() });
}
