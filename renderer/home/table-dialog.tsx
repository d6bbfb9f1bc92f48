import { Button, Modal, Stack } from '@mantine/core';
import { useState } from 'react';
import type { Source } from '../../core/contract/sources.ts';
import { useCall } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { DialogFooter } from '../ui/dialog-footer.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Hint } from '../ui/text.tsx';
import { SourceSelect, TableSelect } from './table-picker.tsx';
import { useOpenTable } from './use-open-table.ts';

function TableForm({ sources, onClose }: { sources: Source[]; onClose(): void }) {
  const go = useGo();
  const [{ sourceId, table }, setChoice] = useState({ sourceId: sources[0]?.id ?? '', table: '' });
  const { open, isPending } = useOpenTable();
  const hasSources = sources.length > 0;
  return (
    <Stack gap="sm">
      <Hint>
        {hasSources
          ? 'You get the rows that Muster last read from the source. Nothing is sent until the last step.'
          : 'You have no sources yet. A source reads another system, such as your HR system, into tables.'}
      </Hint>
      {hasSources && (
        <>
          <SourceSelect
            sources={sources}
            value={sourceId}
            onChange={(id) => setChoice({ sourceId: id, table: '' })}
          />
          <TableSelect
            sourceId={sourceId}
            value={table}
            onChange={(name) => setChoice({ sourceId, table: name })}
          />
        </>
      )}
      <DialogFooter mt="xs" onCancel={onClose}>
        {hasSources ? (
          <Button disabled={!table} loading={isPending} onClick={() => open(sourceId, table)}>
            Use this table
          </Button>
        ) : (
          <Button onClick={() => go({ screen: 'sources' })}>Go to Sources</Button>
        )}
      </DialogFooter>
    </Stack>
  );
}

export function TableDialog({ onClose }: { onClose(): void }) {
  return (
    <Modal opened title="Use a source’s table" onClose={onClose}>
      <Loaded query={useCall('sources.list', {})}>
        {(sources) => <TableForm sources={sources} onClose={onClose} />}
      </Loaded>
    </Modal>
  );
}
