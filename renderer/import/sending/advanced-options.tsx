import { Checkbox, NumberInput, Paper, SimpleGrid, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import {
  MAX_REQUESTS_PER_SECOND,
  MIN_REQUESTS_PER_SECOND,
  type RunOptions,
} from '../../../core/contract/runs.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { SmallHint } from '../../ui/text.tsx';
import { ResultTargets } from './result-targets.tsx';

const NO_LIMIT = -1;
const RESULT_FILES = [
  { option: 'writtenFile', label: 'Keep a file of the rows that went in' },
  { option: 'failedFile', label: 'Keep a file of the failed rows' },
] as const;

function paceFrom(typed: number | string): number {
  if (typed === '') return MAX_REQUESTS_PER_SECOND;
  return Math.min(Math.max(Number(typed) || 0, MIN_REQUESTS_PER_SECOND), MAX_REQUESTS_PER_SECOND);
}

type Limits = Pick<RunOptions, 'maxErrors' | 'requestsPerSecond'>;

/** Two cells of a grid. */
export function PaceAndErrors({
  options,
  onChange,
}: {
  options: Limits;
  onChange(changes: Partial<Limits>): void;
}) {
  const [maxErrors, setMaxErrors] = useState(Math.max(options.maxErrors, 0));
  const unlimited = options.maxErrors === NO_LIMIT;

  function limitErrors(typed: number | string) {
    const limit = Number(typed) || 0;
    setMaxErrors(limit);
    onChange({ maxErrors: limit });
  }

  return (
    <>
      <Stack gap="xs">
        <NumberInput
          label="Maximum errors"
          description="Stop once OneTouch has rejected more rows than this."
          min={0}
          allowDecimal={false}
          allowNegative={false}
          disabled={unlimited}
          defaultValue={maxErrors}
          onChange={limitErrors}
        />
        <Checkbox
          label="Never stop for rejected rows"
          checked={unlimited}
          onChange={(event) => onChange({ maxErrors: event.currentTarget.checked ? NO_LIMIT : maxErrors })}
        />
      </Stack>
      <NumberInput
        label="Pace"
        description={`Requests a second, from ${MIN_REQUESTS_PER_SECOND} to ${MAX_REQUESTS_PER_SECOND}.`}
        min={MIN_REQUESTS_PER_SECOND}
        max={MAX_REQUESTS_PER_SECOND}
        allowNegative={false}
        placeholder={String(MAX_REQUESTS_PER_SECOND)}
        defaultValue={options.requestsPerSecond}
        onChange={(typed) => onChange({ requestsPerSecond: paceFrom(typed) })}
      />
    </>
  );
}

interface AdvancedOptionsProps {
  options: RunOptions;
  onChange(changes: Partial<RunOptions>): void;
  /** More boxes to tick. */
  children: ReactNode;
}

export function AdvancedOptions({ options, onChange, children }: AdvancedOptionsProps) {
  const resultsFolder = useCall('app.status', {}).data?.resultsFolder;
  return (
    <Paper
      component="section"
      aria-label="Advanced"
      p="sm"
      mah="45vh"
      style={{ overflowY: 'auto', order: -1 }}
    >
      <SimpleGrid cols={2} spacing="lg">
        <PaceAndErrors options={options} onChange={onChange} />
        <Stack gap="xs">
          {RESULT_FILES.map(({ option, label }) => (
            <Checkbox
              key={option}
              label={label}
              checked={options[option] === 'folder'}
              onChange={(event) => onChange({ [option]: event.currentTarget.checked ? 'folder' : undefined })}
            />
          ))}
          {children}
        </Stack>
        <SmallHint style={{ overflowWrap: 'anywhere' }}>
          These files go in {resultsFolder}, or you can send them to a destination instead. You can also save
          either one afterwards.
        </SmallHint>
      </SimpleGrid>
      <Stack gap="xs" mt="md">
        <ResultTargets places={options} onChange={onChange} />
      </Stack>
    </Paper>
  );
}
