import { Button, EmptyState, Group, Menu, Select, Text } from '@mantine/core';
import { IconChevronDown, IconDownload, IconTable } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { exportFormatSchema, type SourceTable } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { useOpenTable } from '../../home/use-open-table.ts';
import { SearchBox } from '../../import/row-editor/search-box.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { download } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager, pageRange } from '../../ui/pager.tsx';
import { RevealSwitch } from '../../ui/reveal-switch.tsx';
import { isSensitiveColumn } from './sensitive-names.ts';
import { ValuesTable } from './values-table.tsx';

const FORMATS = { csv: 'CSV', xlsx: 'Excel (xlsx)', json: 'JSON' };

function ExportMenu({ id, table }: { id: string; table: string }) {
  const file = useAction('sources.exportTable', { onError: announceFailure });
  return (
    <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          loading={file.isPending}
          leftSection={<IconDownload size={14} aria-hidden />}
          rightSection={<IconChevronDown size={14} aria-hidden />}
        >
          Export table
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Every row, with nothing masked</Menu.Label>
        {exportFormatSchema.options.map((format) => (
          <Menu.Item key={format} onClick={() => file.mutate({ id, table, format }, { onSuccess: download })}>
            {FORMATS[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function TableRows({ id, table, search }: { id: string; table: SourceTable; search: string }) {
  const [position, setPosition] = useState({ search, page: 1 });
  const [revealed, setRevealed] = useState(false);
  const page = position.search === search ? position.page : 1;
  const query = useCall(
    'sources.rows',
    { id, table: table.name, search, ...pageRange(page) },
    { placeholderData: keepPreviousData },
  );
  const note = (text: ReactNode) => (
    <Text size="sm" c="dimmed" role="status">
      {text}
    </Text>
  );
  return (
    <Loaded query={query}>
      {({ rows, total }) => (
        <>
          <Group justify="space-between">
            {note(
              search
                ? `${counted(total, 'row matches', 'rows match')} “${search}”`
                : counted(total, 'row') +
                    (table.parent ? `, each belonging to a row of ${table.parent}` : ''),
            )}
            {table.columns.some((column) => isSensitiveColumn(table.name, column)) && (
              <RevealSwitch revealed={revealed} onChange={setRevealed} />
            )}
          </Group>
          {total > 0 && <ValuesTable key={page} table={table} rows={rows} revealed={revealed} />}
          <Pager page={page} total={total} onChange={(next) => setPosition({ search, page: next })} />
        </>
      )}
    </Loaded>
  );
}

export function TableBrowser({ id }: { id: string }) {
  const query = useCall('sources.tables', { id });
  const importing = useOpenTable();
  const [name, setName] = useState<string | null>(null);
  const [search, setSearch] = useState('');
  return (
    <Loaded query={query}>
      {({ tables }) => {
        const table = tables.find((one) => one.name === name) ?? tables[0];
        if (!table) {
          return (
            <EmptyState
              mt={60}
              variant="light"
              icon={<IconTable aria-hidden />}
              title="No tables yet"
              description="They appear here once a run has finished."
            />
          );
        }
        return (
          <>
            <Group gap="xs" wrap="nowrap" data-folds>
              <Select
                size="xs"
                w={240}
                aria-label="Table"
                data={tables.map((one) => one.name)}
                value={table.name}
                onChange={setName}
              />
              <SearchBox search={search} onSearch={setSearch} />
              <Group gap="xs" ml="auto" wrap="nowrap">
                <ExportMenu id={id} table={table.name} />
                <Button
                  size="xs"
                  variant="light"
                  title="Opens the whole table as an import. Nothing is sent until its last step."
                  loading={importing.isPending}
                  onClick={() => importing.open(id, table.name)}
                >
                  {search ? 'Import the whole table' : 'Import these rows'}
                </Button>
              </Group>
            </Group>
            <TableRows key={table.name} id={id} table={table} search={search} />
          </>
        );
      }}
    </Loaded>
  );
}
