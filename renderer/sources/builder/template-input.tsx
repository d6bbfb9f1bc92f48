import { ActionIcon, Menu, TextInput, type TextInputProps } from '@mantine/core';
import { IconBraces } from '@tabler/icons-react';
import { useRef } from 'react';
import { SmallHint } from '../../ui/text.tsx';
import {
  chainOf,
  type EndpointValues,
  type SourceValues,
  type VariableValues,
} from '../form/source-values.ts';

/** Something that can stand in a request as `{name}`. */
export interface Insert {
  name: string;
  meaning: string;
}

const BUILT_IN: Insert[] = [
  { name: 'ProcessedTo', meaning: 'Only what changed since the last run' },
  { name: 'CurrentTime', meaning: 'The time of the run' },
];

export function insertsOf({ type, name }: VariableValues): Insert[] {
  if (type === 'text' || type === 'date') return [{ name, meaning: `The variable ${name}` }];
  return ['start', 'end'].map((end) => ({ name: `${name}.${end}`, meaning: `The ${end} of each window` }));
}

export function insertsFor(form: SourceValues, endpoint: EndpointValues): Insert[] {
  const outputs = chainOf(form, endpoint)
    .slice(1)
    .flatMap((parent) =>
      parent.transformers
        .filter(({ type }) => type === 'output')
        .map(({ name, selector }) => ({ name, meaning: `The ${selector} of each record in ${parent.name}` })),
    );
  const all = [...outputs, ...form.variables.flatMap(insertsOf), ...BUILT_IN];
  return all.filter(({ name }, index) => name && all.findIndex((other) => other.name === name) === index);
}

interface TemplateInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  inserts: Insert[];
  onChange(value: string): void;
}

/** Text in which variables can stand, with a menu that puts one in at the cursor. */
export function TemplateInput({ value, inserts, onChange, ...rest }: TemplateInputProps) {
  const input = useRef<HTMLInputElement>(null);
  const selection = useRef<[number, number] | null>(null);

  function insert(name: string) {
    const [start, end] = selection.current ?? [value.length, value.length];
    const before = `${value.slice(0, start)}{${name}}`;
    selection.current = [before.length, before.length];
    onChange(before + value.slice(end));
    requestAnimationFrame(() => {
      input.current?.focus();
      input.current?.setSelectionRange(before.length, before.length);
    });
  }

  const menu = (
    <Menu returnFocus={false}>
      <Menu.Target>
        <ActionIcon
          size="sm"
          variant="subtle"
          title="Insert a variable"
          aria-label={`Insert a variable in ${rest['aria-label'] ?? rest.label}`}
        >
          <IconBraces size={14} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {inserts.map(({ name, meaning }) => (
          <Menu.Item key={name} onClick={() => insert(name)}>
            {meaning}
            <SmallHint ff="monospace">{`{${name}}`}</SmallHint>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
  return (
    <TextInput
      size="xs"
      spellCheck={false}
      {...rest}
      ref={input}
      value={value}
      rightSection={inserts.length > 0 && menu}
      onChange={(event) => onChange(event.currentTarget.value)}
      onBlur={({ currentTarget: { selectionStart, selectionEnd } }) => {
        selection.current = [selectionStart ?? value.length, selectionEnd ?? value.length];
      }}
    />
  );
}
