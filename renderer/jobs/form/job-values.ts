import { type Job, type JobSuggestion, jobSettingsSchema } from '../../../core/contract/jobs.ts';
import { type Schedule, scheduleSchema } from '../../../core/contract/schedule.ts';
import { targetsBlocker } from '../../import/sending/result-targets.tsx';

/** A job as its form holds it, which may not yet be fit to save. */
export type JobValues = Omit<JobSuggestion, 'importOperation'> &
  Partial<JobSuggestion & Pick<Job, 'decides'>> & { filePassword?: string };

export interface JobFieldsProps {
  values: JobValues;
  onChange(changes: Partial<JobValues>): void;
}

export const WEEKDAY_MORNINGS: Schedule = { days: [1, 2, 3, 4, 5], times: ['07:00'] };

export function sourceJob(sourceId: string, name: string): JobValues {
  const settings = jobSettingsSchema.parse({
    name: 'Source',
    input: { kind: 'source', sourceId },
    schedule: WEEKDAY_MORNINGS,
  });
  return { ...settings, name, headings: [], mapped: [] };
}

/** A job with an import's columns and filter. It keeps its own file or folder, which an import does not know. */
export function withMappingOf(suggested: JobSuggestion, job: Job, isItsOwn: boolean): JobValues {
  const { headings, mapped, conditions, connectionId, importOperation } = suggested;
  const input =
    suggested.input.kind === 'dropped' && !('sourceId' in job.input) ? job.input : suggested.input;
  // One that was opened from the job began with the job's choices, so any change to them was meant.
  const chosen = isItsOwn ? { operation: importOperation, connectionId } : {};
  return { ...job, ...chosen, headings, mapped, conditions, input };
}

/** What to put right first, in the order of the form. */
export function blockerOf(values: JobValues): string | undefined {
  const { name, input, conditions, headings, connectionId, maxChanges, schedule } = values;
  if (name.trim() === '') return 'Give the job a name.';
  if ('path' in input && !input.path) return `Choose the ${input.kind}.`;
  if ('sourceId' in input && !input.sourceId) return 'Choose a source.';
  if (input.kind === 'table' && !input.table) return 'Choose a table.';
  if (conditions.some(({ heading }) => !headings.includes(heading)))
    return 'Change or remove the filter whose column has gone.';
  if (input.kind !== 'source' && !connectionId) return 'Choose an account.';
  if (maxChanges < 1) return 'Say how many carers it may change.';
  const fault = schedule && scheduleSchema.safeParse(schedule).error?.issues[0];
  return fault ? fault.message : targetsBlocker(values);
}
