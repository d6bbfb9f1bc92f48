import { Chip, CloseButton, Group, Select, Text, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import {
  DAY_NAMES,
  describeSchedule,
  type Schedule,
  scheduleSchema,
} from '../../../core/contract/schedule.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { SmallHint } from '../../ui/text.tsx';
import { type JobFieldsProps, WEEKDAY_MORNINGS } from './job-values.ts';

const MOST_TIMES = 24;
const OTHER = 'Other days or times';
const PRESETS: Schedule[] = [
  WEEKDAY_MORNINGS,
  { days: [1, 2, 3, 4, 5], times: ['09:30', '13:00', '16:30'] },
  { days: [1, 2, 3, 4, 5, 6, 7], times: ['07:00'] },
  { days: [1], times: ['09:30'] },
];

/** "7", "7.30" and "0730" are all times to someone in a hurry. Anything else is left for the schema to refuse. */
function timeFrom(typed: string): string {
  const [, hour, minute = '00'] = /^(\d{1,2})(?:[:.]?(\d{2}))?$/.exec(typed.trim()) ?? [];
  return hour ? `${hour.padStart(2, '0')}:${minute}` : typed;
}

function TimeBox({
  time,
  label,
  onChange,
  onRemove,
}: {
  time: string;
  label: string;
  onChange(time: string): void;
  onRemove?(): void;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <TextInput
      size="xs"
      w={onRemove ? 88 : 66}
      aria-label={label}
      placeholder="07:00"
      value={typed ?? time}
      error={typed === null && !scheduleSchema.shape.times.safeParse([time]).success}
      rightSection={
        onRemove && <CloseButton size="sm" aria-label={`Remove ${label.toLowerCase()}`} onClick={onRemove} />
      }
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        onChange(timeFrom(value));
      }}
      onBlur={() => setTyped(null)}
    />
  );
}

function DaysAndTimes({ schedule, onChange }: { schedule: Schedule; onChange(schedule: Schedule): void }) {
  const { days, times } = schedule;
  const setTimes = (next: string[]) => onChange({ days, times: next });
  return (
    <>
      <Chip.Group
        multiple
        value={days.map(String)}
        onChange={(chosen) => onChange({ times, days: chosen.map(Number).sort() })}
      >
        <Group gap={6} role="group" aria-label="Days">
          {DAY_NAMES.map((day, index) => (
            <Chip key={day} value={String(index + 1)} aria-label={day}>
              {day.slice(0, 3)}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      <Group gap={6} role="group" aria-label="Times">
        <Text size="sm" fw={550} mr={2}>
          At
        </Text>
        {[...times.entries()].map(([position, time]) => (
          <TimeBox
            key={position}
            time={time}
            label={`Time ${position + 1}`}
            onChange={(next) => setTimes(times.with(position, next))}
            onRemove={times.length > 1 ? () => setTimes(times.toSpliced(position, 1)) : undefined}
          />
        ))}
        <SmallButton
          leftSection={<IconPlus size={14} aria-hidden />}
          disabled={times.length >= MOST_TIMES}
          onClick={() => setTimes([...times, ''])}
        >
          Add a time
        </SmallButton>
      </Group>
    </>
  );
}

export function ScheduleFields({ values: { schedule, input }, onChange }: JobFieldsProps) {
  const isDropped = input.kind === 'dropped';
  const none = isDropped ? 'Do not remind me' : 'Only when I press Run now';
  const note = useRef<HTMLParagraphElement>(null);
  const presets = PRESETS.map(describeSchedule);
  const words = scheduleSchema.safeParse(schedule).success && schedule ? describeSchedule(schedule) : OTHER;
  const own = presets.includes(words) || !schedule ? [] : [words];

  function choose(label: string | null) {
    const chosen = label === none ? null : (PRESETS[presets.indexOf(label ?? '')] ?? schedule);
    // The days and times appear below the list, which may be at the foot of the window.
    flushSync(() => onChange({ schedule: chosen }));
    note.current?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <>
      <Select
        label={isDropped ? 'Its next file is due' : 'Run it'}
        description={!schedule && 'Choose any schedule to set your own days and times.'}
        inputWrapperOrder={BELOW_THE_BOX}
        data={[none, ...presets, ...own]}
        value={schedule ? words : none}
        onChange={choose}
      />
      {schedule && (
        <>
          <DaysAndTimes schedule={schedule} onChange={(next) => onChange({ schedule: next })} />
          <SmallHint ref={note} style={{ scrollMargin: 16 }}>
            {isDropped
              ? 'If no file has been sent by then, the to-do list says so.'
              : 'It runs while Muster is open or in the tray, by this computer’s clock. If a time is missed, it runs once when Muster next starts.'}
          </SmallHint>
        </>
      )}
    </>
  );
}
