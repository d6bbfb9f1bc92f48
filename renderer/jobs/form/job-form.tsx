import { Box, Button, Divider, Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { JobOrigin } from '../../../core/contract/jobs.ts';
import { LiveTick } from '../../import/sending/live-tick.tsx';
import { ResultTargets } from '../../import/sending/result-targets.tsx';
import { RowConditions } from '../../import/wizard/filter/row-conditions.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { useLeaveGuard } from '../../shell/leave-guard.tsx';
import { type Place, useGo } from '../../shell/place.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Screen, ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { AccountFields, AdvancedFields, LeaverFields } from './import-fields.tsx';
import { InputFields } from './input-fields.tsx';
import { blockerOf, type JobValues } from './job-values.ts';
import { MessageFields } from './message-fields.tsx';
import { ScheduleFields } from './schedule-fields.tsx';

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <Group align="flex-start" wrap="nowrap" gap="sm" data-folds>
        <Title order={2} size="h3" w={92} flex="none">
          {title}
        </Title>
        <Stack gap="xs" flex={1} miw={0}>
          {children}
        </Stack>
      </Group>
      <Divider color="var(--line)" />
    </>
  );
}

interface JobFormProps {
  title: string;
  /** The job to change. Left out, one is added. */
  id?: string;
  from?: JobOrigin;
  start: JobValues;
  /** Where Cancel goes. */
  back: Place;
  /** Goes beside the name. */
  children?: ReactNode;
}

export function JobForm({ title, id, from, start, back, children }: JobFormProps) {
  const go = useGo();
  const [initial] = useState(start);
  const [values, setValues] = useState(start);
  const [confirmedFor, setConfirmedFor] = useState<string | null>(null);
  const save = useAction('jobs.save');
  const { release, question } = useLeaveGuard(values !== initial, 'job');
  const importId = from && 'importId' in from ? from.importId : undefined;
  const draft = useCall('imports.get', { id: importId ?? '' }, { enabled: importId !== undefined }).data;
  const isWidened = values.importOperation === 'create' && values.operation !== 'create';
  const isImport = values.input.kind !== 'source';
  const account = useConnection(isImport ? values.connectionId : null);
  const needsTick =
    account?.practice === false && values.schedule !== null && values.input.kind !== 'dropped';
  const isConfirmed = confirmedFor === values.connectionId;
  const blocker =
    blockerOf({ ...values, connectionId: account?.id ?? null }) ??
    (needsTick && !isConfirmed ? 'Tick the box to confirm the account.' : undefined);

  function onChange(changes: Partial<JobValues>) {
    if (save.isError) save.reset();
    setValues((before) => ({ ...before, ...changes }));
  }

  function leaveFor(place: Place) {
    release();
    go(place);
  }

  const fields = { values, onChange };
  return (
    <Screen title={title} account={account ?? null}>
      <ScreenBody>
        <Stack gap="md" maw={820}>
          <Part title="Job">
            <Group gap="sm" grow align="flex-start">
              {children}
              <TextInput
                label="Name"
                maxLength={100}
                value={values.name}
                onChange={(event) => onChange({ name: event.currentTarget.value })}
              />
            </Group>
          </Part>
          <Part title={isImport ? 'Rows' : 'What to run'}>
            <InputFields {...fields} />
            {isImport && (
              <RowConditions
                conditions={values.conditions}
                headings={values.headings}
                draft={draft}
                onChange={(conditions) => onChange({ conditions })}
              />
            )}
          </Part>
          {isImport && (
            <Part title="OneTouch">
              <AccountFields {...fields}>
                {isWidened && (
                  <Notice tone="warning">
                    This job will also update carers who are already in OneTouch. To add new carers only,
                    choose “Add new”.
                  </Notice>
                )}
              </AccountFields>
            </Part>
          )}
          {isImport && (
            <Part title="Leavers">
              <LeaverFields {...fields} />
            </Part>
          )}
          <Part title="Schedule">
            <ScheduleFields {...fields} />
          </Part>
          <Part title="Messages">
            <MessageFields {...fields} />
          </Part>
          {isImport && (
            <>
              <Part title="Result files">
                <ResultTargets places={values} onChange={onChange} />
                {(values.failedFile || values.writtenFile) && (
                  <SmallHint>
                    After every attempt, the job also leaves a status file there, which says how the attempt
                    went and when the next is due.
                  </SmallHint>
                )}
              </Part>
              <AdvancedFields {...fields} />
            </>
          )}
        </Stack>
      </ScreenBody>
      {(needsTick || save.error) && (
        <Stack gap="xs" px={20} py="xs" style={{ borderTop: '1px solid var(--line)' }}>
          <Failure error={save.error} />
          {needsTick && (
            <LiveTick
              accountName={account.name}
              description="On its schedule, this job sends changes with nobody checking them first."
              checked={isConfirmed}
              onChange={(checked) => setConfirmedFor(checked ? account.id : null)}
            />
          )}
        </Stack>
      )}
      <ScreenFooter>
        <PlainButton onClick={() => leaveFor(back)}>Cancel</PlainButton>
        <Box flex={1}>
          <Text
            role="status"
            size="sm"
            ta="right"
            c={blocker ? 'orange' : 'dimmed'}
            fw={blocker ? 550 : undefined}
          >
            {blocker ?? 'Saving does not run it.'}
          </Text>
        </Box>
        <Button
          color={needsTick ? 'orange' : undefined}
          disabled={blocker !== undefined}
          loading={save.isPending}
          onClick={() =>
            save.mutate(
              { ...values, id, from },
              { onSuccess: (job) => leaveFor({ screen: 'home', show: job.id }) },
            )
          }
        >
          Save the job
        </Button>
      </ScreenFooter>
      {question}
    </Screen>
  );
}
