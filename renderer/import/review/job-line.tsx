import { Checkbox, Group, Text, TextInput } from '@mantine/core';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { listed } from '../../../core/contract/words.ts';
import { isSensitive, mask } from '../../ui/mask.ts';
import { Hint } from '../../ui/text.tsx';
import { describeCondition } from '../wizard/filter/condition-wording.ts';
import type { StepProps } from '../wizard/step.tsx';

/** What is in no column of the file, and so could otherwise apply to everyone unnoticed. */
function unseenRules({ conditions, mapping }: Import): string[] {
  const ofFields = mapping.flatMap(({ field, origin, tidy = [] }) => {
    const { label } = FIELDS[field];
    const shown = (text: string) => (isSensitive(field) ? mask(text) : text);
    if (origin.kind === 'fixed') return origin.text === '' ? [] : `${label} “${shown(origin.text)}”`;
    return tidy.flatMap((step) =>
      step.kind === 'prefix' ? `“${shown(step.text)}” before each ${label}` : [],
    );
  });
  return [...conditions.map((condition) => `only rows where ${describeCondition(condition)}`), ...ofFields];
}

function UnderJob({ draft, job }: { draft: Import; job: NonNullable<Import['job']> }) {
  const rules = unseenRules(draft);
  return (
    <Hint flex="1 1 300px">
      Read as the job “{job.name}”{rules.length > 0 && `, with ${listed(rules)}`}.{' '}
      <Text span inherit fw={600} c="orange">
        {job.differences === null && 'This file goes to another account or login, so the job stays as it is.'}
        {Boolean(job.differences?.length) &&
          `Finishing this import also changes the job: ${job.differences?.join('; ')}.`}
      </Text>
    </Hint>
  );
}

/** Says which job an import is under and what is different this time, or offers to make a job of it. */
export function JobLine({ draft, choose }: StepProps) {
  const { job, newJob, headingRow, operation } = draft;
  if (!job && (!newJob || headingRow === 0)) return null;
  return (
    <Group gap="xs">
      {job && <UnderJob draft={draft} job={job} />}
      {!job && newJob && (
        <>
          <Checkbox
            label="Remember this as:"
            checked={newJob.isWanted}
            onChange={(event) => choose({ newJob: { ...newJob, isWanted: event.currentTarget.checked } })}
          />
          <TextInput
            size="xs"
            aria-label="Name of the job"
            maxLength={100}
            defaultValue={newJob.name}
            onBlur={({ currentTarget: { value } }) =>
              value.trim() && value !== newJob.name && choose({ newJob: { ...newJob, name: value } })
            }
          />
        </>
      )}
      {(job ? operation !== 'create' : newJob?.isWanted) && (
        <Checkbox
          ml="auto"
          label="This is the complete staff list"
          checked={draft.isCompleteList}
          onChange={(event) => choose({ isCompleteList: event.currentTarget.checked })}
        />
      )}
    </Group>
  );
}
