import { Button, Group, Paper, Select, Stack, Text } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { useCallback, useState } from 'react';
import {
  type AccountRef,
  CARER_VIEWS,
  type CarerFilter,
  type CarerView,
  CONCERNS,
  carerFilterSchema,
  type Directory,
  GROUPING_FIELDS,
} from '../../../core/contract/directory.ts';
import { FIELDS, TEMPLATE_FIELDS } from '../../../core/contract/fields.ts';
import { counted } from '../../../core/contract/words.ts';
import { KeyInNotice } from '../../import/held/key-in-notice.tsx';
import classes from '../../import/row-editor/row-editor.module.css';
import { SearchBox } from '../../import/row-editor/search-box.tsx';
import { SortForm } from '../../import/row-editor/sort-form.tsx';
import { ToolPopover } from '../../import/row-editor/tool-popover.tsx';
import { ViewChoice } from '../../import/row-editor/view-list.tsx';
import { ask } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { useEdit } from '../page/edit-dialog.tsx';
import { CarerGrid } from './carer-grid.tsx';
import { ChangeSelected } from './change-selected.tsx';
import { DownloadCarers } from './download-carers.tsx';

const LABELS: Record<CarerView, string> = {
  all: 'Everyone in OneTouch',
  current: 'Not archived',
  archived: 'Archived',
  duplicate: 'Likely duplicates',
  noStaffId: 'No staff ID',
  toKeyIn: 'Staff ID to key in',
  malformed: 'Details that look wrong',
  elsewhere: 'Not in OneTouch',
};
export const EVERYONE = carerFilterSchema.parse({});
const NOBODY: ReadonlySet<number> = new Set();

function GroupFilters({
  groups,
  filter,
  onFilter,
}: {
  groups: Directory['groups'];
  filter: CarerFilter;
  onFilter(filter: CarerFilter): void;
}) {
  return (
    <Stack gap="xs">
      {GROUPING_FIELDS.filter((field) => groups[field]?.some(({ text }) => text)).map((field) => (
        <Select
          key={field}
          size="xs"
          label={FIELDS[field].label}
          comboboxProps={{ withinPortal: false, keepMounted: false }}
          data={[
            { value: 'any', label: 'Any' },
            ...(groups[field] ?? []).map(({ text, carers }) => ({
              value: `=${text}`,
              label: `${text || 'None'} (${figure(carers)})`,
            })),
          ]}
          value={filter.where[field] === undefined ? 'any' : `=${filter.where[field]}`}
          onChange={(picked) => {
            const { [field]: _, ...others } = filter.where;
            onFilter({
              ...filter,
              where: picked?.startsWith('=') ? { ...others, [field]: picked.slice(1) } : others,
            });
          }}
        />
      ))}
    </Stack>
  );
}

function totalInWords(total: number | null | undefined): string {
  if (total === undefined) return 'Loading…';
  if (total === null) return 'The carers could not be shown';
  return total === 0 ? 'No carer matches' : counted(total, 'carer');
}

/** The list as it was left, when a person comes back from a carer's page. */
export type Opening = { filter?: CarerFilter; ticked?: number[] };

interface CarerBrowserProps {
  account: AccountRef;
  directory: Directory;
  /** Changes whenever the carers may have. */
  readAt: number;
  opening: Opening;
}

export function CarerBrowser({ account, directory, readAt, opening }: CarerBrowserProps) {
  const go = useGo();
  const [filter, onFilter] = useState(opening.filter ?? EVERYONE);
  const [selected, setSelected] = useState<ReadonlySet<number>>(new Set(opening.ticked));
  const [total, setTotal] = useState<number | null>();
  const { revealed, revealSwitch } = useReveal();
  const edit = useEdit(String(account));
  const { counts, longest, groups } = directory;
  const fields = TEMPLATE_FIELDS.filter((field) => longest[field]);
  const wheres = GROUPING_FIELDS.flatMap((field) =>
    field in filter.where ? `${FIELDS[field].label}: ${filter.where[field] || 'none'}` : [],
  );
  const isNarrowed = wheres.length > 0 || filter.search !== '';
  const canSelect = typeof account === 'string' && filter.show !== 'elsewhere';
  const onOpen = (carer: number) =>
    go({ screen: 'carer', carer, back: { screen: 'carers', account, filter, ticked: [...selected] } });
  const onToggle = useCallback(
    (carer: number) =>
      setSelected(
        (before) =>
          new Set(before.has(carer) ? [...before].filter((one) => one !== carer) : [...before, carer]),
      ),
    [],
  );
  const selectShown = () =>
    ask('carers.keys', { account, filter }).then(
      (keys) => setSelected((before) => new Set([...before, ...keys])),
      announceFailure,
    );

  return (
    <>
      {filter.show === 'toKeyIn' && <KeyInNotice account={account} count={counts.toKeyIn} />}
      {edit.dialog}
      <div className={classes.editor}>
        <SearchBox
          label="Search the carers"
          search={filter.search}
          onSearch={(search) => onFilter({ ...filter, search })}
        />
        <Group gap={6}>
          <ToolPopover label="Filter" leftSection={<IconFilter size={14} aria-hidden />}>
            {() => <GroupFilters {...{ groups, filter, onFilter }} />}
          </ToolPopover>
          <ToolPopover label="Sort">
            {() => (
              <SortForm
                fields={fields}
                usual="Surname, then first name"
                sort={filter.sort}
                onSort={(sort) => onFilter({ ...filter, sort })}
              />
            )}
          </ToolPopover>
          <Group gap={6} ml="auto">
            {typeof account === 'string' && (
              <ChangeSelected connectionId={account} lists={directory.lists} selected={selected} />
            )}
            <DownloadCarers account={account} filter={filter} everyone={counts.all} shown={total ?? 0} />
          </Group>
        </Group>
        <Stack gap="xs">
          <section className={classes.causes} aria-label="Carers to show">
            {CARER_VIEWS.filter(
              (show) =>
                show === 'all' || show === filter.show || counts[show === 'current' ? 'archived' : show] > 0,
            ).map((show) => (
              <ViewChoice
                key={show}
                label={LABELS[show]}
                count={counts[show]}
                marked={CONCERNS.some((kind) => kind === show)}
                chosen={filter.show === show}
                onChoose={() => onFilter({ ...filter, show })}
              />
            ))}
          </section>
          {fields.some(isSensitive) && revealSwitch}
        </Stack>
        <Paper className={classes.sheet}>
          <section className={classes.bar} aria-label="Carers showing">
            <Text role="status" size="sm" fw={600} flex={1}>
              {totalInWords(total)}
              {[...wheres, ...(selected.size > 0 ? [`${figure(selected.size)} selected`] : [])].map(
                (part) => ` · ${part}`,
              )}
            </Text>
            {isNarrowed && (
              <Button
                size="compact-xs"
                variant="subtle"
                onClick={() => onFilter({ ...filter, search: '', where: {} })}
              >
                Clear the filter
              </Button>
            )}
            {selected.size > 0 && (
              <Button size="compact-xs" variant="subtle" onClick={() => setSelected(NOBODY)}>
                Select nobody
              </Button>
            )}
            {canSelect && Boolean(total) && <TinyButton onClick={selectShown}>Select these</TinyButton>}
          </section>
          <CarerGrid
            {...{ account, filter, longest, revealed, selected, readAt, onOpen }}
            onToggle={canSelect ? onToggle : undefined}
            onEdit={canSelect ? edit.start : undefined}
            onTotal={setTotal}
            onSort={(sort) => onFilter({ ...filter, sort })}
          />
          {filter.show === 'elsewhere' && (
            <Text size="sm" className={classes.details} mih={0}>
              Muster knows these people from rows that never reached OneTouch, or from a time when OneTouch
              still listed them.
            </Text>
          )}
        </Paper>
      </div>
    </>
  );
}
