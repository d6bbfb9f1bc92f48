import { Badge, Group, Select, Stack, Table, Text } from '@mantine/core';
import { FIELD_NAMES, FIELDS } from '../../../../core/contract/fields.ts';
import type { Import } from '../../../../core/contract/imports.ts';
import { columnsOf, type MappedField, nameOrderSchema } from '../../../../core/contract/mapping.ts';
import { readableDate } from '../../../../core/contract/shown-text.ts';
import { isSensitive, mask, sensitiveColumns } from '../../../ui/mask.ts';
import { Hint, SmallHint } from '../../../ui/text.tsx';
import type { StepProps } from '../step.tsx';
import { columnName } from './column-names.ts';
import { fieldsFrom, labelOf, purposeOf, replacing, type Use, withUse } from './column-uses.ts';
import { TidyButton } from './tidy-button.tsx';

const GROUPS = [...new Set(FIELD_NAMES.map((field) => FIELDS[field].group))];
const USES = [
  { value: 'none', label: 'Do not import' },
  ...GROUPS.map((group) => ({
    group,
    items: [
      ...FIELD_NAMES.filter((field) => FIELDS[field].group === group).map((value) => ({
        value,
        label: labelOf(value),
      })),
      ...(group === 'Required' ? [{ value: 'fullName', label: 'Full name, to split' }] : []),
      ...(group === 'Address' ? [{ value: 'wholeAddress', label: 'Whole address, to split' }] : []),
    ],
  })),
  { group: 'Read by Muster, but never sent', items: [{ value: 'leavingDate', label: 'Leaving date' }] },
];
const SEND_AS = [
  { value: 'either', label: 'Names or IDs' },
  { value: 'name', label: 'All names' },
  { value: 'id', label: 'All IDs' },
];
const NAME_ORDERS = [
  { value: 'either', label: 'Guess the order' },
  { value: 'firstNameFirst', label: 'First name first' },
  { value: 'surnameFirst', label: 'Surname first' },
];

interface ResultProps {
  draft: Import;
  mapped: MappedField;
  isNamed: boolean;
  isMasked: boolean;
  onChange(mapped: MappedField): void;
}

/** What one field comes to, and how that is adjusted. */
function Result({ draft, mapped, isNamed, isMasked, onChange }: ResultProps) {
  const { field } = mapped;
  const samples = draft.samples[field];
  const texts = samples?.map(({ after }) => (isMasked ? mask(after) : readableDate(after))) ?? [];
  const dateOrder = draft.dateOrders[field];
  return (
    <Group gap="xs" wrap="nowrap" data-folds>
      <Text size="sm" flex={1} truncate c={texts.length > 0 ? undefined : 'dimmed'}>
        {isNamed && (
          <Text span inherit c="dimmed">
            {labelOf(field)}:{' '}
          </Text>
        )}
        {[...new Set(texts)].join('  ·  ') || (samples ? 'Empty in the first rows' : 'Reading…')}
      </Text>
      {dateOrder && <Badge color="gray">{dateOrder === 'dmy' ? 'Day first' : 'Month first'}</Badge>}
      {FIELDS[field].kind === 'list' && (
        <Select
          size="xs"
          w={124}
          aria-label={`Send ${labelOf(field)} as`}
          data={SEND_AS}
          value={mapped.sendAs ?? 'either'}
          onChange={(as) => onChange({ ...mapped, sendAs: as === 'id' || as === 'name' ? as : undefined })}
        />
      )}
      <TidyButton mapped={mapped} samples={samples ?? []} isMasked={isMasked} onChange={onChange} />
    </Group>
  );
}

export function ColumnRow({
  draft,
  choose,
  column,
  revealed,
}: StepProps & { column: number; revealed: boolean }) {
  const name = columnName(draft, column);
  const use = purposeOf(draft, column);
  const fields = fieldsFrom(draft, column);
  const isMasked = !revealed && sensitiveColumns(draft).has(column);
  const examples = draft.columns[column]?.examples.map(isMasked ? mask : readableDate) ?? [];
  // A field of several columns is shown once, beside the first.
  const shown = fields.filter(({ origin }) => columnsOf(origin)[0] === column);
  const [first] = fields;
  const change = (...changed: MappedField[]) => choose({ mapping: replacing(draft.mapping, changed) });

  function setOrder(picked: string | null) {
    const order = nameOrderSchema.safeParse(picked).data;
    change(
      ...fields.map((one) =>
        one.origin.kind === 'namePart' ? { ...one, origin: { ...one.origin, order } } : one,
      ),
    );
  }

  return (
    <Table.Tr style={{ verticalAlign: 'top' }}>
      <Table.Th scope="row" fw={400}>
        <Text size="sm" fw={use === 'none' ? 400 : 550} c={use === 'none' ? 'dimmed' : undefined} truncate>
          {name}
        </Text>
        <SmallHint truncate>{examples.join('  ·  ') || 'This column is empty'}</SmallHint>
      </Table.Th>
      <Table.Td>
        <Stack gap={4} mt={3}>
          <Select
            size="xs"
            searchable
            aria-label={`Field for ${name}`}
            placeholder="Not imported"
            nothingFoundMessage="OneTouch has no such field"
            maxDropdownHeight={300}
            comboboxProps={{ keepMounted: false }}
            data={USES}
            value={use === 'none' ? null : use}
            onFocus={({ currentTarget }) => currentTarget.select()}
            onChange={(picked) => picked && picked !== use && choose(withUse(draft, column, picked as Use))}
          />
          {first?.origin.kind === 'namePart' && (
            <Select
              size="xs"
              aria-label={`Order of the names in ${name}`}
              data={NAME_ORDERS}
              value={first.origin.order ?? 'either'}
              onChange={setOrder}
            />
          )}
        </Stack>
      </Table.Td>
      <Table.Td>
        <Stack gap={4} mih={36} justify="center">
          {shown.map((mapped) => (
            <Result
              key={mapped.field}
              draft={draft}
              mapped={mapped}
              isNamed={mapped.field !== use}
              isMasked={isMasked || (!revealed && isSensitive(mapped.field))}
              onChange={change}
            />
          ))}
          {first && shown.length === 0 && (
            <Hint truncate>Goes with {columnName(draft, columnsOf(first.origin)[0] ?? column)}</Hint>
          )}
          {draft.leavingColumn === column && <Hint>A carer is archived only after this day.</Hint>}
        </Stack>
      </Table.Td>
    </Table.Tr>
  );
}
