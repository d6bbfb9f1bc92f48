import { useState } from 'react';
import type { ImportStep } from '../../../core/contract/imports.ts';
import { AccountReader } from '../../connections/account/account-reader.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import { OPERATION_LABELS } from '../../ui/wording/runs.ts';
import { ReviewStep } from '../review/review-step.tsx';
import { NotChecked } from '../work/not-checked.tsx';
import { ColumnsStep } from './columns/columns-step.tsx';
import { FileStep } from './file/file-step.tsx';
import { StepFooter, type StepProps } from './step.tsx';
import { StepTrail } from './step-trail.tsx';
import { useChoose } from './use-choose.ts';
import { ValuesStep } from './values/values-step.tsx';

/** The plan is only as fresh as the reading, so the account is read each time that these steps are come to. */
function RowSteps({ cameFrom, ...props }: StepProps & { cameFrom: ImportStep }) {
  const { draft, choose } = props;
  const [isRead, setIsRead] = useState(false);

  if (!isRead || !draft.account) {
    return (
      <>
        <ScreenBody>
          <AccountReader draft={draft} onRead={() => setIsRead(true)}>
            <Hint>
              Nothing has been sent, and your work is saved. You can come back to it from Home at any time.
            </Hint>
          </AccountReader>
        </ScreenBody>
        <StepFooter onBack={() => choose({ step: 'columns' })} />
      </>
    );
  }
  return draft.step === 'values' ? <ValuesStep {...props} cameFrom={cameFrom} /> : <ReviewStep {...props} />;
}

function CurrentStep(props: StepProps) {
  const { step } = props.draft;
  const [trail, setTrail] = useState({ step, cameFrom: step });
  if (trail.step !== step) setTrail({ step, cameFrom: trail.step });
  if (step === 'file') return <FileStep {...props} />;
  return step === 'columns' ? <ColumnsStep {...props} /> : <RowSteps {...props} cameFrom={trail.cameFrom} />;
}

export function WizardScreen({ id }: { id: string }) {
  const query = useCall('imports.get', { id });
  const draft = query.data;
  const choose = useChoose(id);
  const account = useConnection(draft?.connectionId ?? null);
  return (
    <Screen
      title={draft?.fileName ?? 'Import'}
      subtitle={draft && OPERATION_LABELS[draft.operation]}
      account={account ?? null}
    >
      {draft ? (
        <>
          <StepTrail step={draft.step} onStep={(step) => choose({ step })} />
          <CurrentStep draft={draft} choose={choose} />
        </>
      ) : (
        <NotChecked importId={id} query={query} />
      )}
    </Screen>
  );
}
