import { Button, EmptyState, Group, SegmentedControl } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import { useState } from 'react';
import type { Extraction, Source } from '../../../core/contract/sources.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { GoButton, PlainButton, SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Screen, ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { ExtractionList } from '../extraction/extraction-list.tsx';
import { ExtractionView } from '../extraction/extraction-view.tsx';
import { isRunning } from '../extraction/use-extraction.ts';
import { isPracticeHr, practiceSecrets } from '../secrets/practice-hr.ts';
import { secretWords } from '../secrets/secret-inputs.tsx';
import { SecretsPrompt } from '../secrets/secrets-prompt.tsx';
import { SourceFailure } from '../secrets/source-failure.tsx';
import { TableBrowser } from '../tables/table-browser.tsx';
import { PracticeChanges } from './practice-changes.tsx';
import { ProcessedTo } from './processed-to.tsx';
import { SourceMenu } from './source-menu.tsx';
import { WithSource } from './with-source.tsx';

type Mode = Extraction['mode'];

const VIEWS = [
  { value: 'run', label: 'Latest run' },
  { value: 'tables', label: 'Tables' },
  { value: 'runs', label: 'Earlier runs' },
];

function SourcePage({ source, extraction }: { source: Source; extraction: string | undefined }) {
  const { id, connector, lastExtraction: last } = source;
  const [earlier, setEarlier] = useState(extraction === last?.id ? undefined : extraction);
  const [view, setView] = useState(earlier ? 'runs' : 'run');
  const start = useAction('extractions.start');
  const cancel = useAction('extractions.cancel', { onError: announceFailure });
  const prompt = useDialog<Mode>();
  const secrets = practiceSecrets(connector);
  const takesSecrets = source.secrets !== 'none' && !secrets;

  function show(next: string) {
    setView(next);
    setEarlier(undefined);
  }

  function begin(mode: Mode, allowsFewer = false) {
    start.mutate({ sourceId: id, mode, secrets, allowsFewer }, { onSuccess: () => show('run') });
  }

  const save = useAction('sources.save', { onError: announceFailure });
  function mendAndRun({ mode, mend, endpoints: steps }: Extraction) {
    const failed = steps.find(({ state }) => state === 'fetching')?.name;
    const endpoints = connector.endpoints.map((one) => (one.name === failed ? { ...one, ...mend } : one));
    save.mutate({ id, connector: { ...connector, endpoints } }, { onSuccess: () => run(mode) });
  }

  const run = (mode: Mode) =>
    takesSecrets && source.secrets === 'missing' ? prompt.open(mode) : begin(mode);

  function remedies(failed: Extraction) {
    const { mode, cause, mend } = failed;
    const button = (label: string, onClick: () => void) => (
      <SmallButton disabled={start.isPending} onClick={onClick}>
        {label}
      </SmallButton>
    );
    return (
      <>
        {mend && button('Do that, and run again', () => mendAndRun(failed))}
        {cause === 'sourceShrank' && button('Accept fewer records', () => begin('full', true))}
        {takesSecrets &&
          (cause === 'sourceSignIn' || cause === 'source') &&
          button(`Change the ${secretWords(connector.auth.type)}`, () => prompt.open(mode))}
        {button('Retry', () => run(mode))}
      </>
    );
  }

  return (
    <Screen title={connector.name}>
      <ScreenBody>
        <Group justify="space-between">
          <SegmentedControl aria-label="What to look at" data={VIEWS} value={view} onChange={show} />
          <ProcessedTo source={source} />
        </Group>
        <SourceFailure
          error={start.error}
          auth={connector.auth}
          onRetry={() => begin(start.variables?.mode ?? 'incremental')}
        />
        {view === 'run' && isPracticeHr(connector) && last && <PracticeChanges />}
        {view === 'run' && last && <ExtractionView key={last.id} id={last.id} remedies={remedies} />}
        {view === 'run' && !last && (
          <EmptyState
            icon={<IconPlayerPlay aria-hidden />}
            title="Not run yet"
            description="Press Run to read everything into tables on this computer. After that, Run fetches only what has changed, where the API allows."
          />
        )}
        {view === 'tables' && <TableBrowser id={id} />}
        {view === 'runs' && !earlier && <ExtractionList sourceId={id} onOpen={(one) => setEarlier(one.id)} />}
        {view === 'runs' && earlier && (
          <>
            <Button
              size="compact-sm"
              variant="subtle"
              w="fit-content"
              flex="none"
              onClick={() => show('runs')}
            >
              Back to the list
            </Button>
            <ExtractionView id={earlier} remedies={() => null} />
          </>
        )}
      </ScreenBody>
      <ScreenFooter>
        <GoButton size="sm" to={{ screen: 'builder', id }}>
          Edit
        </GoButton>
        <SourceMenu source={source} size={36} />
        <Hint flex={1} ta="right">
          The tables change only if the whole run finishes.
        </Hint>
        {last && isRunning(last) ? (
          <PlainButton loading={cancel.isPending} onClick={() => cancel.mutate({ id: last.id })}>
            Cancel the run
          </PlainButton>
        ) : (
          <>
            <PlainButton disabled={start.isPending} onClick={() => run('full')}>
              Run in full
            </PlainButton>
            <Button loading={start.isPending} onClick={() => run('incremental')}>
              Run
            </Button>
          </>
        )}
      </ScreenFooter>
      {prompt.subject && (
        <SecretsPrompt
          source={source}
          onSaved={() => begin(prompt.subject ?? 'full')}
          onClose={prompt.close}
        />
      )}
    </Screen>
  );
}

export function SourceScreen({ id, extraction }: { id: string; extraction?: string }) {
  return (
    <WithSource id={id}>{(source) => <SourcePage source={source} extraction={extraction} />}</WithSource>
  );
}
