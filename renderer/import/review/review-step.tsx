import { Group, SegmentedControl } from '@mantine/core';
import { IconCalendarRepeat } from '@tabler/icons-react';
import { useState } from 'react';
import { describePlaceholders, type Review } from '../../../core/contract/review.ts';
import { counted, listed } from '../../../core/contract/words.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { useGo } from '../../shell/place.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { DiscardButton } from '../discard-button.tsx';
import { RowEditor } from '../row-editor/row-editor.tsx';
import { SendForm } from '../sending/send-form.tsx';
import { mostWrites } from '../sending/workload.ts';
import { BackButton, StepFooter, StepHeading, type StepProps } from '../wizard/step.tsx';
import { NotChecked } from '../work/not-checked.tsx';
import { ClashNotice } from './clash-notice.tsx';
import { JobLine } from './job-line.tsx';
import { ReviewList } from './review-list.tsx';

function titleFor({ counts: { rows, ready, problems }, plan }: Review): string {
  const { held = 0, unchanged = 0, declined = 0, toKeyIn = 0, uncompared = 0 } = plan?.counts ?? {};
  const toSend = ready - held - unchanged - declined - toKeyIn;
  if (rows === 0) return 'Type the carers in';
  if (unchanged === rows && !plan?.archives) return `Nothing to change in ${counted(rows, 'row')}`;
  const aboutRows = [
    `${counted(toSend, 'row')} ready${uncompared > 0 ? ` (${figure(uncompared)} not yet compared)` : ''}`,
    unchanged > 0 && `${figure(unchanged)} unchanged`,
    declined > 0 && `${figure(declined)} not to send`,
    toKeyIn > 0 && `${figure(toKeyIn)} to key in`,
    held > 0 && `${figure(held)} held`,
    problems > 0 && `${figure(problems)} to fix`,
  ]
    .filter(Boolean)
    .join(', ');
  // A leaver may have a row too, so leavers are counted apart.
  return plan?.archives ? `${aboutRows}. ${counted(plan.archives, 'leaver')} to archive` : aboutRows;
}

/** "9 cells corrected and 1 row left out, as before.", or nothing if no earlier import had a hand in this one. */
function doneAsBefore({ correctedCells, leftOutBefore }: Review['counts']): string | undefined {
  const done = [
    correctedCells > 0 && `${counted(correctedCells, 'cell')} corrected`,
    leftOutBefore > 0 && `${counted(leftOutBefore, 'row')} left out`,
  ].filter((part) => part !== false);
  return done.length > 0 ? `${listed(done)}, as before.` : undefined;
}

interface CheckedRowsProps extends StepProps {
  review: Review;
  onBack(): void;
}

function CheckedRows({ draft, choose, review, onBack }: CheckedRowsProps) {
  const { counts, plan, clashes } = review;
  const hint = [doneAsBefore(counts), counts.placeholders > 0 && describePlaceholders(counts.placeholders)]
    .filter(Boolean)
    .join(' ');
  const withoutPlace = (useConnection(draft.connectionId)?.key === 'unsure' && plan?.newWithoutPlace) || 0;
  const jobId = draft.job?.id;
  const go = useGo();
  // A job's file may have the same faulty row every week, which must not hide this week's questions.
  const startsWithFixing = counts.problems > 0 && !(jobId && plan?.counts.held);
  // It is chosen once, so that the grid stays when its last problem is fixed.
  const [view, setView] = useState(startsWithFixing || counts.ready === 0 ? 'Grid' : 'List');
  return (
    <>
      <ScreenBody>
        <StepHeading title={titleFor(review)} hint={hint || undefined}>
          <Group gap="xs">
            {plan && (
              <SegmentedControl
                aria-label="Show as"
                size="xs"
                data={['List', 'Grid']}
                value={view}
                onChange={setView}
              />
            )}
            <GoButton
              leftSection={<IconCalendarRepeat size={14} aria-hidden />}
              to={{ screen: 'job', id: jobId, from: { importId: draft.id } }}
            >
              {jobId ? 'Save to the job…' : 'Save as a job…'}
            </GoButton>
          </Group>
        </StepHeading>
        <JobLine draft={draft} choose={choose} />
        {draft.caution && <Notice tone="warning">{draft.caution}</Notice>}
        {withoutPlace > 0 && (
          <Notice tone="warning">
            {counted(withoutPlace, 'new carer has', 'new carers have')} no location, which OneTouch may
            require.{' '}
            {review.fields.includes('location')
              ? 'Fill in Location in the grid.'
              : 'Go back to Columns to give them one.'}
          </Notice>
        )}
        {draft.isCutShort && (
          <Notice tone="warning">
            The file stops in the middle of its last row, so carers may be missing from it.
          </Notice>
        )}
        {clashes > 0 && <ClashNotice draft={draft} choose={choose} clashes={clashes} />}
        {/* A prefix changes every row, so the key has them read afresh. */}
        {plan && view === 'List' ? (
          <ReviewList
            key={String(clashes > 0)}
            {...{ draft, choose, review, plan }}
            onFix={() => setView('Grid')}
          />
        ) : (
          <RowEditor key={String(clashes > 0)} draft={draft} review={review} />
        )}
      </ScreenBody>
      <ScreenFooter>
        <SendForm draft={draft} review={review}>
          <BackButton onClick={onBack} />
          {mostWrites(review) === 0 && (
            <DiscardButton
              label="Discard this import"
              size="sm"
              draft={draft}
              onDiscarded={() => go({ screen: 'home' })}
            />
          )}
        </SendForm>
      </ScreenFooter>
    </>
  );
}

/** The last step of an import: see what would change, answer any questions, fix cells, and send. */
export function ReviewStep(props: StepProps) {
  const { id } = props.draft;
  const review = useCall('imports.review', { id });
  const valuesWereSkipped = useCall('imports.values', { id }).data?.every(({ state }) => state === 'exact');
  const back = () => props.choose({ step: valuesWereSkipped ? 'columns' : 'values' });
  if (review.isSuccess) return <CheckedRows {...props} review={review.data} onBack={back} />;
  return (
    <>
      <ScreenBody>
        <StepHeading title={review.error ? 'The rows could not be checked' : 'Checking the rows'} />
        <NotChecked importId={id} query={review} />
      </ScreenBody>
      <StepFooter onBack={back} />
    </>
  );
}
