import { Group, Modal, MultiSelect, Select, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { TAB_COLUMN } from '../../../../core/contract/imports.ts';
import { counted } from '../../../../core/contract/words.ts';
import { addFile } from '../../../home/open-file.ts';
import { rereadAfter } from '../../../shell/engine/cache.ts';
import { DialogButton, PickFileButton } from '../../../ui/buttons.tsx';
import { DialogFooter } from '../../../ui/dialog-footer.tsx';
import { Failure } from '../../../ui/failure.tsx';
import type { StepProps } from '../step.tsx';

const NONE = '\nnone';

function distinct(headings: string[]): string[] {
  return [...new Set(headings)].filter(Boolean);
}

function CombineForm({ draft, choose, onClose }: StepProps & { onClose(): void }) {
  const { id, sheet, moreSheets, join, sheets, columns } = draft;
  const others = sheets.map(({ name }) => name).filter((name) => name !== sheet);
  const add = useMutation({
    scope: { id },
    mutationFn: ({ file, as }: { file: File; as: 'rows' | 'columns' }) => addFile(id, file, as),
    onSuccess: () => rereadAfter('imports.addFile'),
  });
  const fromFile = (as: 'rows' | 'columns') => (
    <PickFileButton
      size="sm"
      inputLabel={`File with more ${as}`}
      aria-label={`More ${as} from another file`}
      loading={add.isPending}
      onFile={(file) => add.mutate({ file, as })}
    >
      Another file…
    </PickFileButton>
  );

  return (
    <Stack gap="md">
      <Group align="flex-end" gap="xs" wrap="nowrap">
        <MultiSelect
          flex={1}
          label="More rows"
          description={`Their rows go under the rows of “${sheet}”. A column called ${TAB_COLUMN} says where each row is from.`}
          placeholder={moreSheets.length > 0 ? undefined : 'No other sheet'}
          data={others.filter((name) => name !== join?.sheet)}
          value={moreSheets}
          onChange={(picked) => choose({ moreSheets: picked })}
        />
        {fromFile('rows')}
      </Group>
      <Group align="flex-end" gap="xs" wrap="nowrap">
        <Select
          flex={1}
          label="More columns"
          description="Such as bank details. Each carer gets the row that has their staff ID."
          data={[
            { value: NONE, label: 'No other sheet' },
            ...others.filter((name) => !moreSheets.includes(name)),
          ]}
          value={join?.sheet ?? NONE}
          onChange={(name) => choose({ join: name === null || name === NONE ? null : { sheet: name } })}
        />
        {fromFile('columns')}
      </Group>
      {join && (
        <Group grow>
          <Select
            label="Staff ID in the rows"
            data={distinct(columns.map(({ heading }) => heading))}
            value={join.heading ?? null}
            onChange={(heading) => choose({ join: { ...join, heading: heading ?? undefined } })}
          />
          <Select
            label={`Staff ID in “${join.sheet}”`}
            data={distinct(sheets.find(({ name }) => name === join.sheet)?.headings ?? [])}
            value={join.otherHeading ?? null}
            onChange={(heading) => choose({ join: { ...join, otherHeading: heading ?? undefined } })}
          />
        </Group>
      )}
      <Failure error={add.error} />
      <DialogFooter cancelLabel="Done" onCancel={onClose} />
    </Stack>
  );
}

export function CombineSheets(props: StepProps) {
  const { moreSheets, join } = props.draft;
  const count = moreSheets.length + Number(join !== null);
  const label = count > 0 ? `With ${counted(count, 'more sheet')}…` : 'Add a sheet or file…';
  return (
    <DialogButton label={label} variant={count > 0 ? 'light' : 'default'}>
      {(close) => (
        <Modal opened size={620} title="Several sheets or files as one table" onClose={close}>
          <CombineForm {...props} onClose={close} />
        </Modal>
      )}
    </DialogButton>
  );
}
