import { Group, Modal, Stack } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import { AccountReader } from '../../connections/account/account-reader.tsx';
import { ask, useAction, useCall } from '../../shell/engine/calls.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { ReviewList } from '../review/review-list.tsx';
import { useChoose } from '../wizard/use-choose.ts';
import { SendForm } from './send-form.tsx';

interface SendDialogProps {
  title: string;
  opened: Import;
  onClose(): void;
  /** Why the rows cannot be sent yet. */
  waitsFor?: string;
  /** Boxes to fill in, above the list. While there are any, a stray click outside does not close the dialog. */
  children?: ReactNode;
  /** Set by boxes that have their own switch for showing bank, NI and PPS details. */
  revealed?: boolean;
}

/** Review's list and its Send button, for a few rows that need no wizard. */
export function SendDialog({ title, opened, onClose, waitsFor, children, revealed }: SendDialogProps) {
  const { id } = opened;
  const draft = useCall('imports.get', { id }).data ?? opened;
  const review = useCall('imports.review', { id }).data;
  const choose = useChoose(id);
  const cancel = <PlainButton onClick={onClose}>Cancel</PlainButton>;
  // Boxes stay where they are while the list below them grows, and clear of the account's badge.
  const withBoxes = children ? { centered: false, yOffset: 44, closeOnClickOutside: false } : {};
  return (
    <Modal opened size={860} title={title} {...withBoxes} onClose={onClose}>
      <Stack gap="sm">
        {children}
        {draft.caution && <Notice tone="warning">{draft.caution}</Notice>}
        {!draft.account && <AccountReader draft={draft} />}
        {review?.plan ? (
          <>
            {!waitsFor && <ReviewList {...{ draft, choose, review, revealed }} plan={review.plan} />}
            <SendForm draft={draft} review={review} waitsFor={waitsFor}>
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
export function ChangeDialog(props: Omit<SendDialogProps, 'title'> & { title?: string }) {
  const { opened } = props;
  useEffect(() => () => void ask('imports.discard', { id: opened.id }).catch(announceFailure), [opened.id]);
  return <SendDialog title={opened.fileName} {...props} />;
}

/** Opens changes that were chosen on a screen, to be looked at and sent. `dialog` must be on screen. */
export function useChange() {
  const { subject, open, close } = useDialog<Import>();
  const { mutate, isPending } = useAction('carers.change', { onDone: open, onError: announceFailure });
  return { open: mutate, isPending, dialog: subject && <ChangeDialog opened={subject} onClose={close} /> };
}
