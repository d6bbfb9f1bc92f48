import { Button, EmptyState, Group, Menu, Select } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import { useState } from 'react';
import { exportFormatSchema, type SourceTable } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { useOpenTable } from '../../home/use-open-table.ts';
import { SearchBox } from '../../import/row-editor/search-box.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { SaveMenu } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { PagedList } from '../../ui/paged-list.tsx';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { Hint } from '../../ui/text.tsx';
import { isSensitiveColumn } from './sensitive-names.ts';
import { ValuesTable } from './values-table.tsx';

const FORMATS = { csv: 'CSV', xlsx: 'Excel (xlsx)', json: 'JSON' };

function ExportMenu({ id, table }: { id: string; table: string }) {
  const file = useDownload('sources.exportTable');
  return (
    <SaveMenu label="Export table" loading={file.isPending}>
      <Menu.Label>Every row, with nothing masked</Menu.Label>
      {exportFormatSchema.options.map((format) => (
        <Menu.Item key={format} onClick={() => file.mutate({ id, table, format })}>
          {FORMATS[format]}
        </Menu.Item>
      ))}
    </SaveMenu>
  );
}

function TableRows({ id, table, search }: { id: string; table: SourceTable; search: string }) {
  const { revealed, revealSwitch } = useReveal();
  const owner = table.parent ? `, each belonging to a row of ${table.parent}` : '';
  const count = (total: number) => (
    <Hint role="status">
      {search ? `${counted(total, 'row matches', 'rows match')} “${search}”` : counted(total, 'row') + owner}
    </Hint>
  );
  return (
    <PagedList name="sources.rows" input={{ id, table: table.name, search }} empty={count(0)}>
      {({ rows, total }) => (
        <>
          <Group justify="space-between">
            {count(total)}
            {table.columns.some((column) => isSensitiveColumn(table.name, column)) && revealSwitch}
          </Group>
          <ValuesTable table={table} rows={rows} revealed={revealed} />
        </>
      )}
    </PagedList>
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
