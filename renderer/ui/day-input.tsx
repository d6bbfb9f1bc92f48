import { TextInput } from '@mantine/core';
import { useState } from 'react';
import { BELOW_THE_BOX } from './input-order.ts';
import { dayInWords } from './wording/times.ts';

const DAY_FIRST = /^(\d{1,2})[/. -](\d{1,2})[/. -](?:20)?(\d\d)$/;

/** "3/2/26" as `2026-02-03`, or undefined if it is no day of this century. */
export function readDay(typed: string): string | undefined {
  const [, day, month, year] = DAY_FIRST.exec(typed.trim()) ?? [];
  if (!day || !month) return undefined;
  const iso = `20${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  // `toJSON` is null for no date at all, and moves 31 February into March.
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

interface DayInputProps {
  label: string;
  value: string;
  onChange(typed: string): void;
}

/** The browser's own date box puts the month first on a computer that is set to American English. */
export function DayInput({ label, value, onChange }: DayInputProps) {
  const [isTyping, setTyping] = useState(false);
  const day = readDay(value);
  return (
    <TextInput
      size="xs"
      w={140}
      label={label}
      placeholder="dd/mm/yyyy"
      inputWrapperOrder={BELOW_THE_BOX}
      description={day && dayInWords(day)}
      error={!isTyping && !day && value.trim() !== '' && 'Type day/month/year'}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
      onFocus={() => setTyping(true)}
      onBlur={() => setTyping(false)}
    />
  );
}
