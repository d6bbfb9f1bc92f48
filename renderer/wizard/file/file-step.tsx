import { Anchor, Group, Input, SegmentedControl, Select, SimpleGrid } from '@mantine/core';
import { operationSchema } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../engine/calls.ts';
import { Failure } from '../../feedback/failure.tsx';
import { ScreenBody } from '../../layout/screen.tsx';
import { useGo } from '../../navigation/place.ts';
import { OPERATION_LABELS } from '../../wording/runs.ts';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';
import { HiddenRowsQuestion } from './hidden-rows-question.tsx';
import { SheetPreview } from './sheet-preview.tsx';

const OPERATION_HINTS = {
  create: 'Carers already in OneTouch are left as they are.',
  update: 'Carers are found by Staff ID. Nobody is added.',
  upsert: 'New Staff IDs are added, and the others updated.',
};

export function FileStep({ draft, choose }: StepProps) {
  const go = useGo();
  const connections = useCall('connections.list', {});

  function blocker() {
    if (draft.rowCount === 0)
      return 'There are no rows below the headings. Choose another sheet or heading row.';
    if (draft.questions.some(({ kind }) => kind === 'hiddenRows'))
      return 'Say what to do with the hidden rows.';
    if (connections.data && !connections.data.some(({ id }) => id === draft.connectionId))
      return 'Choose an account.';
    return undefined;
  }

  return (
    <>
      <ScreenBody>
        <StepHeading title="Where should these carers go?" />
        <SimpleGrid cols={2} spacing="lg">
          <Select
            label="Account"
            placeholder="Choose an account"
            inputWrapperOrder={['label', 'input', 'description']}
            description={
              <Anchor component="button" inherit onClick={() => go({ screen: 'connections', edit: 'new' })}>
                Add a OneTouch login
              </Anchor>
            }
            data={connections.data?.map(({ id, name, practice }) => ({
              value: id,
              label: practice ? 'Practice account' : `LIVE: ${name}`,
            }))}
            value={draft.connectionId}
            onChange={(connectionId) => choose({ connectionId })}
          />
          <Input.Wrapper
            label="What to do"
            labelElement="div"
            description={OPERATION_HINTS[draft.operation]}
            inputWrapperOrder={['label', 'input', 'description']}
          >
            <Group mb={5}>
              <SegmentedControl
                aria-label="What to do"
                flex={1}
                color="teal"
                data={operationSchema.options.map((value) => ({ value, label: OPERATION_LABELS[value] }))}
                value={draft.operation}
                onChange={(operation) => choose({ operation })}
              />
            </Group>
          </Input.Wrapper>
        </SimpleGrid>
        <Failure error={connections.error} onRetry={() => void connections.refetch()} />
        <HiddenRowsQuestion draft={draft} choose={choose} />
        <SheetPreview draft={draft} choose={choose} />
      </ScreenBody>
      <StepFooter
        note={`${counted(draft.rowCount, 'row')} found. Nothing is sent until the last step.`}
        blocker={blocker()}
        onBack={() => go({ screen: 'home' })}
        onNext={() => choose({ step: 'columns' })}
      />
    </>
  );
}
