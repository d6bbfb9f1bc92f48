import type { Review } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../engine/calls.ts';
import { ScreenBody } from '../../layout/screen.tsx';
import { RowEditor } from '../../row-editor/row-editor.tsx';
import { figure } from '../../wording/figures.ts';
import { NotChecked } from '../../work/not-checked.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';

function titleFor({ ready, problems }: Review['counts']): string {
  const good = `${counted(ready, 'row')} ready`;
  return problems === 0 ? good : `${good}, ${figure(problems)} to fix`;
}

export function ReviewStep({ draft, choose }: StepProps) {
  const review = useCall('imports.review', { id: draft.id });
  const values = useCall('imports.values', { id: draft.id });
  const counts = review.data?.counts;
  const valuesWereSkipped = values.data?.every(({ state }) => state === 'exact');
  return (
    <>
      <ScreenBody>
        <StepHeading title={counts ? titleFor(counts) : 'Checking the rows'} />
        {review.isSuccess ? (
          <RowEditor draft={draft} review={review.data} />
        ) : (
          <NotChecked importId={draft.id} query={review} />
        )}
      </ScreenBody>
      <StepFooter
        blocker={counts?.ready === 0 ? 'No row is ready to send. Fix one, or bring one back.' : undefined}
        note={counts?.problems ? 'You can go on: rows with problems are kept to fix later.' : undefined}
        onBack={() => choose({ step: valuesWereSkipped ? 'columns' : 'values' })}
        onNext={counts && (() => choose({ step: 'send' }))}
      />
    </>
  );
}
