import { Button, Group, Modal, Stack } from '@mantine/core';
import { useEffect } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import { AccountReader } from '../../connections/account/account-reader.tsx';
import { ask, useCall } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ReviewList } from '../review/review-list.tsx';
import { useChoose } from '../wizard/use-choose.ts';
import { SendForm } from './send-form.tsx';

interface SendDialogProps {
  title: string;
  opened: Import;
  onClose(): void;
}

/** Review's list and its Send button, for a few rows that need no wizard. */
export function SendDialog({ title, opened, onClose }: SendDialogProps) {
  const { id } = opened;
  const draft = useCall('imports.get', { id }).data ?? opened;
  const review = useCall('imports.review', { id }).data;
  const choose = useChoose(id);
  const cancel = (
    <Button variant="default" onClick={onClose}>
      Cancel
    </Button>
  );
  return (
    <Modal opened size={860} title={title} onClose={onClose}>
      <Stack gap="sm">
        {draft.caution && <Notice tone="warning">{draft.caution}</Notice>}
        {!draft.account && <AccountReader draft={draft} />}
        {review?.plan ? (
          <>
            <ReviewList draft={draft} choose={choose} review={review} plan={review.plan} />
            <SendForm draft={draft} review={review}>
              {cancel}
            </SendForm>
          </>
        ) : (
          <Group justify="flex-end">{cancel}</Group>
        )}
      </Stack>
    </Modal>
  );
}

/** For changes that were chosen on a screen. Nothing of them is kept unless they are sent. */
export function ChangeDialog({ opened, onClose }: Omit<SendDialogProps, 'title'>) {
  useEffect(() => () => void ask('imports.discard', { id: opened.id }).catch(announceFailure), [opened.id]);
  return <SendDialog title={opened.fileName} opened={opened} onClose={onClose} />;
}
