import { Checkbox, Group, Paper, Select, Stack, Text } from '@mantine/core';
import type { ListEntry } from '../../../core/contract/fields.ts';
import { counted, listedFew } from '../../../core/contract/words.ts';

interface ArchiveOfferProps {
  created: number;
  names: string[];
  statuses: ListEntry[];
  /** Undefined leaves the carers as they are. */
  statusId: number | undefined;
  onChange(statusId: number | undefined): void;
}

export function ArchiveOffer({ created, names, statuses, statusId, onChange }: ArchiveOfferProps) {
  const [first] = statuses;
  return (
    <Paper p="sm" flex="none">
      <Stack gap="xs">
        <Text size="sm">
          This run added {listedFew(names)}. Muster cannot delete a carer from OneTouch.
          {!first &&
            ' No status for archived carers was found, so archive them in OneTouch if they should go.'}
        </Text>
        {first && (
          <Group mih={30}>
            <Checkbox
              label={`Archive the ${counted(created, 'carer')} that this run added${statusId === undefined ? '' : ', as'}`}
              checked={statusId !== undefined}
              onChange={(event) => onChange(event.currentTarget.checked ? first.id : undefined)}
            />
            {statusId !== undefined && (
              <Select
                size="xs"
                aria-label="Status to give them"
                data={statuses.map(({ id, name }) => ({ value: String(id), label: name }))}
                value={String(statusId)}
                onChange={(id) => onChange(Number(id))}
              />
            )}
          </Group>
        )}
      </Stack>
    </Paper>
  );
}
