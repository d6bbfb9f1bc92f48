import { Group, PasswordInput, Radio, SimpleGrid, TextInput } from '@mantine/core';
import { useRef } from 'react';
import type { JobInput } from '../../../core/contract/jobs.ts';
import { SourceSelect, TableSelect } from '../../home/table-picker.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PathChooser } from '../../ui/path-chooser.tsx';
import { SmallHint } from '../../ui/text.tsx';
import type { JobFieldsProps } from './job-values.ts';

const KINDS: { blank: JobInput; label: string }[] = [
  { blank: { kind: 'dropped' }, label: 'A file that I drop' },
  { blank: { kind: 'file', path: null }, label: 'The same file each time' },
  { blank: { kind: 'folder', path: null, nameContains: '' }, label: 'The newest file in a folder' },
  { blank: { kind: 'table', sourceId: '', table: '' }, label: 'A source’s table' },
];

const HINTS: Record<JobInput['kind'], string> = {
  dropped: 'Drop each file on Home. You see what will change before anything is sent.',
  file: 'Muster reads this file afresh each time, so save each new export over it.',
  folder: 'Muster takes the spreadsheet there that was saved last.',
  table: 'Muster runs the source first, so the rows are always the latest.',
  source: 'Its tables are kept up to date on this computer. Nothing is sent to OneTouch.',
};

interface DetailsProps<Input> {
  input: Input;
  onChange(input: JobInput): void;
}

function SourceDetails({ input, onChange }: DetailsProps<Extract<JobInput, { sourceId: string }>>) {
  return (
    <Loaded query={useCall('sources.list', {})}>
      {(sources) => (
        <SimpleGrid cols={2} spacing="sm">
          <SourceSelect
            sources={sources}
            value={input.sourceId}
            onChange={(sourceId) =>
              onChange(input.kind === 'table' ? { ...input, sourceId, table: '' } : { ...input, sourceId })
            }
          />
          {input.kind === 'table' && (
            <TableSelect
              sourceId={input.sourceId}
              value={input.table}
              onChange={(table) => onChange({ ...input, table })}
            />
          )}
        </SimpleGrid>
      )}
    </Loaded>
  );
}

function PathDetails({ input, onChange }: DetailsProps<Extract<JobInput, { path: unknown }>>) {
  return (
    <SimpleGrid cols={input.kind === 'folder' ? 2 : 1} spacing="sm">
      <PathChooser
        key={input.kind}
        kind={input.kind}
        label={input.kind === 'file' ? 'File' : 'Folder'}
        value={input.path ?? ''}
        onChange={(path) => onChange({ ...input, path: path || null })}
      />
      {input.kind === 'folder' && (
        <TextInput
          label="Its name contains"
          placeholder="Anything"
          value={input.nameContains}
          onChange={(event) => onChange({ ...input, nameContains: event.currentTarget.value })}
        />
      )}
    </SimpleGrid>
  );
}

export function InputFields({ values: { input, filePassword = '' }, onChange }: JobFieldsProps) {
  const setAside = useRef(new Map<string, JobInput>());
  const setInput = (next: JobInput) => onChange({ input: next });

  function chooseKind(kind: string) {
    setAside.current.set(input.kind, input);
    const next = setAside.current.get(kind) ?? KINDS.find(({ blank }) => blank.kind === kind)?.blank;
    if (next) setInput(next);
  }

  return (
    <>
      {input.kind !== 'source' && (
        <Radio.Group aria-label="Where the rows come from" value={input.kind} onChange={chooseKind}>
          <Group gap="lg">
            {KINDS.map(({ blank, label }) => (
              <Radio key={label} value={blank.kind} label={label} />
            ))}
          </Group>
        </Radio.Group>
      )}
      <div>
        {'path' in input && <PathDetails input={input} onChange={setInput} />}
        {'sourceId' in input && <SourceDetails input={input} onChange={setInput} />}
        <SmallHint mt={5}>{HINTS[input.kind]}</SmallHint>
      </div>
      {!('sourceId' in input) && (
        <PasswordInput
          maw={360}
          label="Workbook password, if it has one"
          description="If you have given the password before, leave this empty to keep it."
          autoComplete="off"
          value={filePassword}
          onChange={(event) => onChange({ filePassword: event.currentTarget.value })}
        />
      )}
    </>
  );
}
