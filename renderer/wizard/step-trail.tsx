import { Stepper } from '@mantine/core';
import { IMPORT_STEPS, type ImportStep } from '../../core/contract/imports.ts';

const LABELS: Record<ImportStep, string> = {
  file: 'File',
  columns: 'Columns',
  values: 'Values',
  review: 'Review',
  send: 'Send',
};

/** Only earlier steps can be clicked: the way forward is Next, which checks each one. */
export function StepTrail({ step, onStep }: { step: ImportStep; onStep(step: ImportStep): void }) {
  return (
    <Stepper
      component="nav"
      aria-label="Steps"
      size="sm"
      iconSize={26}
      px={20}
      pt={14}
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
