import { useEffect } from 'react';
import { ask, useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { ColumnsStep } from '../wizard/columns/columns-step.tsx';
import { FileStep } from '../wizard/file/file-step.tsx';
import { StepFooter, StepHeading, type StepProps } from '../wizard/step.tsx';
import { useChoose } from '../wizard/use-choose.ts';
import { NotChecked } from '../work/not-checked.tsx';
import { ComparisonView } from './comparison-view.tsx';

function Result({ draft, choose }: StepProps) {
  return (
    <>
      <ScreenBody>
        <StepHeading title="How this sheet differs from OneTouch" hint={draft.notes.join(' ')} />
        <ComparisonView draft={draft} />
      </ScreenBody>
      <StepFooter onBack={() => choose({ step: 'columns' })} isComparing>
        <GoButton size="sm" to={{ screen: 'carers', account: draft.connectionId ?? undefined }}>
          Done
        </GoButton>
      </StepFooter>
    </>
  );
}

/** The first two steps of an import, then the comparison. The file is not kept. */
export function CompareScreen({ id }: { id: string }) {
  const query = useCall('imports.get', { id });
  const draft = query.data;
  const choose = useChoose(id);
  const isMapped = draft?.step === 'values' || draft?.step === 'review';
  const account = useConnection(draft?.connectionId ?? null);
  useEffect(() => () => void ask('imports.discard', { id }).catch(announceFailure), [id]);
  const Step = isMapped ? Result : draft?.step === 'file' ? FileStep : ColumnsStep;
  return (
    <Screen title={draft?.fileName ?? 'Compare'} subtitle="Compare" account={account ?? null}>
      {draft ? (
        <Step draft={draft} choose={choose} isComparing />
      ) : (
        <NotChecked importId={id} query={query} />
      )}
    </Screen>
  );
}
