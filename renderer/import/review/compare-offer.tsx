import { Modal } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import { MAX_REQUESTS_PER_SECOND } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask, problemOf } from '../../shell/engine/calls.ts';
import { useWork } from '../../shell/engine/use-work.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { roughly } from '../../ui/wording/times.ts';
import { WorkProgress } from '../work/work-progress.tsx';

/** A dialog, because edits and sending would only queue up behind the lookups. */
function Comparing({ draft: { id, fileName } }: { draft: Import }) {
  const work = useWork(({ importId }) => importId === id);
  const [isStopping, setStopping] = useState(false);

  function cancel() {
    if (!work || isStopping) return;
    setStopping(true);
    ask('imports.cancel', { id }).catch(announceFailure);
  }

  return (
    <Modal
      opened
      title="Comparing with OneTouch"
      withCloseButton={false}
      closeOnClickOutside={false}
      onClose={cancel}
    >
      Nothing is being changed. If you cancel, Muster keeps what it has seen so far.
      <WorkProgress
        fileName={fileName}
        work={isStopping ? null : work}
        otherwise={isStopping ? 'Waiting for OneTouch’s last replies' : 'Starting'}
        onCancel={cancel}
      />
    </Modal>
  );
}

/** Offers to look up the carers whom OneTouch's list shows only in part, so that the plan is exact. */
export function CompareOffer({ draft, carers }: { draft: Import; carers: number }) {
  const { id, connectionId } = draft;
  const { mutate, isPending, error } = useMutation({
    scope: { id },
    mutationFn: () => ask('imports.compare', { id }),
    // What was seen before a cancel or a failure is kept.
    onSettled: () => rereadAfter('imports.compare'),
  });
  const compare = () => mutate();
  return (
    <>
      {error && problemOf(error).code !== 'cancelled' && (
        <AccountFailure error={error} connectionId={connectionId} onRetry={compare} />
      )}
      {carers > 0 && (
        <Notice
          tone="info"
          actions={<SmallButton onClick={compare}>Compare {counted(carers, 'carer')} now</SmallButton>}
        >
          Muster has not seen every detail of {counted(carers, 'carer')}, so more may change than is listed.
          Reading them takes {roughly(carers / MAX_REQUESTS_PER_SECOND)}.
        </Notice>
      )}
      {isPending && <Comparing draft={draft} />}
    </>
  );
}
