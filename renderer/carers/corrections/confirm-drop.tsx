import { FIELDS } from '../../../core/contract/fields.ts';
import type { KeptCorrection } from '../../../core/contract/history.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { Confirm } from '../../ui/form-dialog.tsx';

/** As it reads after "Drop". */
export function correctionName({ field, name, externalId }: KeptCorrection): string {
  const who = name || externalId || 'this carer';
  return field ? `the correction to ${FIELDS[field].label} for ${who}` : `the choice to leave out ${who}`;
}

export function ConfirmDrop({ correction, onClose }: { correction: KeptCorrection; onClose(): void }) {
  const { carer, field, text } = correction;
  const drop = useAction('corrections.drop', { onDone: onClose });
  return (
    <Confirm
      title={`Drop ${correctionName(correction)}?`}
      submitLabel="Drop"
      action={drop}
      onSubmit={() => drop.mutate({ corrections: [{ carer, field, text }] })}
      onClose={onClose}
    >
      {field
        ? 'The next import or job uses the file’s own text, which may then replace what OneTouch has.'
        : 'The next import or job that has their row can add them to OneTouch.'}{' '}
      Nothing is sent now.
    </Confirm>
  );
}
