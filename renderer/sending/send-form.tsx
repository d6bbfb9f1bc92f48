import { Button, Checkbox, Stack } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Import } from '../../core/contract/imports.ts';
import type { Review } from '../../core/contract/review.ts';
import { runOptionsSchema } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { AccountFailure } from '../account/account-failure.tsx';
import { useAction } from '../engine/calls.ts';
import { useConnection } from '../engine/use-connection.ts';
import { useGo } from '../navigation/place.ts';
import { figure } from '../wording/figures.ts';
import { AdvancedOptions } from './advanced-options.tsx';
import { SendSummary } from './send-summary.tsx';

function buttonLabel({ ready, problems }: Review['counts']): string {
  if (problems === 0) return `Send ${counted(ready, 'row')}`;
  return `Send the ${counted(ready, 'good row')}, keep ${figure(problems)} to fix`;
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
  const [options, setOptions] = useState(() => runOptionsSchema.parse({}));
  const [confirmed, setConfirmed] = useState(false);
  const send = useAction('imports.send', { queue: draft.id });
  const live = connection?.practice === false;

  function start() {
    send.mutate(
      { id: draft.id, options: { ...options, setAsideProblems: review.counts.problems > 0 } },
      { onSuccess: ({ id }) => go({ screen: 'run', id }) },
    );
  }

  function blocker() {
    if (draft.questions[0]) return draft.questions[0].message;
    if (review.counts.ready === 0) return 'No row is ready to send.';
    return live && !confirmed ? 'Tick the box to confirm the account.' : undefined;
  }

  const body = (
    <Stack gap="sm">
      {send.error && <AccountFailure error={send.error} connectionId={draft.connectionId} onRetry={start} />}
      <SendSummary
        draft={draft}
        review={review}
        connection={connection}
        requestsPerSecond={options.requestsPerSecond}
      >
        {live && (
          <Checkbox
            mt="sm"
            color="orange"
            label={`Yes, change real carers’ records in ${connection.name}`}
            checked={confirmed}
            onChange={(event) => setConfirmed(event.currentTarget.checked)}
          />
        )}
      </SendSummary>
      <AdvancedOptions options={options} onChange={(changes) => setOptions({ ...options, ...changes })} />
    </Stack>
  );
  const button = (
    <Button
      color={live ? 'orange' : undefined}
      leftSection={<IconSend size={16} aria-hidden />}
      disabled={!connection || blocker() !== undefined}
      loading={send.isPending}
      // This button appears where Next was, so the second half of a double click must not press it.
      onClick={(event) => event.detail <= 1 && start()}
    >
      {buttonLabel(review.counts)}
    </Button>
  );
  return children({ body, button, blocker: blocker() });
}
