import { Select } from '@mantine/core';
import { useEffect } from 'react';
import type { Source } from '../../core/contract/sources.ts';
import { counted } from '../../core/contract/words.ts';
import { problemOf, useCall } from '../shell/engine/calls.ts';

interface SourceSelectProps {
  sources: Source[];
  value: string;
  onChange(sourceId: string): void;
}

export function SourceSelect({ sources, value, onChange }: SourceSelectProps) {
  return (
    <Select
      label="Source"
      placeholder="Choose a source"
      error={sources.length === 0 && 'You have no sources yet. Add one in Sources first.'}
      data={sources.map(({ id, connector }) => ({ value: id, label: connector.name }))}
      value={sources.some(({ id }) => id === value) ? value : null}
      onChange={(id) => id && onChange(id)}
    />
  );
}

interface TableSelectProps {
  /** '' while none is chosen, as is `value`. */
  sourceId: string;
  value: string;
  onChange(table: string): void;
}

export function TableSelect({ sourceId, value, onChange }: TableSelectProps) {
  const query = useCall('sources.tables', { id: sourceId }, { enabled: sourceId !== '' });
  const tables = query.data?.tables ?? [];
  const only = tables.length === 1 ? tables[0]?.name : undefined;
  useEffect(() => {
    if (only && !value) onChange(only);
  }, [only, value, onChange]);
  const options = tables.map(({ name, rows }) => ({
    value: name,
    label: `${name} (${counted(rows, 'row')})`,
  }));
  // A job from another office names a table that its source has yet to make.
  if (value && !tables.some(({ name }) => name === value)) options.push({ value, label: value });
  const isEmpty = query.isSuccess && options.length === 0;
  return (
    <Select
      label="Table"
      placeholder={query.isLoading ? 'Loading…' : 'Choose a table'}
      disabled={options.length === 0}
      error={
        query.error
          ? problemOf(query.error).message
          : isEmpty && 'This source has no tables yet. Run it in Sources first.'
      }
      data={options}
      value={value || null}
      onChange={(table) => table && onChange(table)}
    />
  );
}
