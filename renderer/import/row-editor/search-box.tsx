import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';

const TYPING_PAUSE_MS = 200;

interface SearchBoxProps {
  label?: string;
  search: string;
  onSearch(search: string): void;
}

export function SearchBox({ label = 'Search the rows', search, onSearch }: SearchBoxProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const settle = useDebouncedCallback((text: string) => {
    setTyped(null);
    onSearch(text);
  }, TYPING_PAUSE_MS);
  return (
    <TextInput
      size="xs"
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={14} aria-hidden />}
      value={typed ?? search}
      onChange={({ currentTarget: { value } }) => {
        setTyped(value);
        settle(value);
      }}
      onBlur={() => settle.flush()}
    />
  );
}
