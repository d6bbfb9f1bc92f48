import { Group, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Extraction } from '../../../core/contract/sources.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Hint, Lines } from '../../ui/text.tsx';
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
              <Hint>{changesText(extraction)}</Hint>
            </Group>
            <SmallButton onClick={() => setShowsLog(!showsLog)}>
              {showsLog ? 'Show the endpoints' : 'Show the requests'}
            </SmallButton>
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
              <Lines>{extraction.notes}</Lines>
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
