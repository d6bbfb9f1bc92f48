import { Stepper } from '@mantine/core';
import { IMPORT_STEPS, type ImportStep } from '../../../core/contract/imports.ts';
import { useNarrow } from '../../ui/use-narrow.ts';

const LABELS: Record<ImportStep, string> = {
  file: 'File',
  columns: 'Columns',
  values: 'Values',
  review: 'Review and send',
};

/** Only earlier steps can be clicked: the way forward is Next, which checks each one. */
export function StepTrail({ step, onStep }: { step: ImportStep; onStep(step: ImportStep): void }) {
  const narrow = useNarrow();
  return (
    <Stepper
      component="nav"
      aria-label="Steps"
      size={narrow ? 'xs' : 'sm'}
      iconSize={narrow ? 20 : 26}
      px={narrow ? 12 : 20}
      styles={narrow ? { separator: { marginInline: 4 }, stepBody: { marginInlineStart: 5 } } : undefined}
      py={8}
      active={IMPORT_STEPS.indexOf(step)}
      allowNextStepsSelect={false}
      onStepClick={(index) => onStep(IMPORT_STEPS[index] ?? step)}
    >
      {IMPORT_STEPS.map((each) => (
        <Stepper.Step key={each} label={LABELS[each]} aria-current={each === step ? 'step' : undefined} />
      ))}
    </Stepper>
  );
}
