import { Button, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { HistoryCarer } from '../../core/contract/history.ts';
import { useAction, useCall } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { Loaded } from '../feedback/loaded.tsx';
import { Screen, ScreenBody, ScreenFooter } from '../layout/screen.tsx';
import { useGo } from '../navigation/place.ts';
import { download } from '../saving/download.ts';
import { CarerChanges } from './carer-changes.tsx';
import { EraseCarer } from './erase.tsx';

export function CarerScreen({ carer, foundBy }: { carer: HistoryCarer; foundBy: string }) {
  const go = useGo();
  const { address, externalId, name, connectionName } = carer;
  const writes = useCall('history.carerChanges', { address, externalId });
  const file = useAction('history.exportCarer', { onError: announceFailure });
  return (
    <Screen title={name || externalId} subtitle={`${externalId} · ${connectionName}`}>
      <ScreenBody>
        <Loaded query={writes}>{(data) => <CarerChanges writes={data} />}</Loaded>
      </ScreenBody>
      <ScreenFooter>
        <Button variant="default" onClick={() => go({ screen: 'runs', find: foundBy })}>
          Back
        </Button>
        <EraseCarer carer={carer} />
        <Text size="sm" c="dimmed" flex={1} ta="right">
          The file shows any bank, NI and PPS details in full.
        </Text>
        <Button
          leftSection={<IconDownload size={16} aria-hidden />}
          disabled={!writes.data?.length}
          loading={file.isPending}
          onClick={() => file.mutate({ address, externalId }, { onSuccess: download })}
        >
          Save as CSV
        </Button>
      </ScreenFooter>
    </Screen>
  );
}
