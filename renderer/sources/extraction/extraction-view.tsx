import { Button, Group, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Extraction } from '../../../core/contract/sources.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { moment } from '../../ui/wording/times.ts';
import { EndpointProgressTable } from './endpoint-progress.tsx';
import { RequestLog } from './request-log.tsx';
import { useExtraction } from './use-extraction.ts';
import { changesText, kindOf, StatusBadge } from './wording.tsx';

interface ExtractionViewProps {
  id: string;
  /** The buttons for a run that did not finish. */
  remedies(extraction: Extraction): ReactNode;
}

export function ExtractionView({ id, remedies }: ExtractionViewProps) {
  const [showsLog, setShowsLog] = useState(false);
  return (
    <Loaded query={useExtraction(id)}>
      {(extraction) => (
        <>
          <Group gap="sm" wrap="nowrap" data-folds>
            <Title order={2}>
              {kindOf(extraction)}, {moment(extraction.startedAt)}
            </Title>
            <Group gap="sm" flex={1} role="status" aria-label="Outcome">
              <StatusBadge status={extraction.status} />
              <Text size="sm" c="dimmed">
                {changesText(extraction)}
              </Text>
            </Group>
            <Button size="xs" variant="default" onClick={() => setShowsLog(!showsLog)}>
              {showsLog ? 'Show the endpoints' : 'Show the requests'}
            </Button>
          </Group>
          {extraction.status === 'failed' && (
            <Notice tone="error" title="The run failed" actions={remedies(extraction)}>
              {extraction.message}
            </Notice>
          )}
          {extraction.status === 'cancelled' && (
            <Notice tone="info" actions={remedies(extraction)}>
              The run was cancelled, so nothing that it fetched was kept.
            </Notice>
          )}
          {extraction.notes.length > 0 && (
            <Notice tone="warning">
              {extraction.notes.map((note) => (
                <div key={note}>{note}</div>
              ))}
            </Notice>
          )}
          {showsLog ? (
            <RequestLog extraction={extraction} />
          ) : (
            <EndpointProgressTable extraction={extraction} />
          )}
        </>
      )}
    </Loaded>
  );
}
