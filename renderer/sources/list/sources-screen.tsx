import { Box, Button, EmptyState, Group, Paper, Stack, Text } from '@mantine/core';
import { IconDatabase } from '@tabler/icons-react';
import type { Source } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { GoButton, GoLink } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Screen, ScreenBody, SectionHeading } from '../../ui/screen.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { moment } from '../../ui/wording/times.ts';
import { changesText, StatusBadge } from '../extraction/wording.tsx';
import { SourceMenu } from '../page/source-menu.tsx';
import { useSources } from '../page/with-source.tsx';
import { isPracticeHr } from '../secrets/practice-hr.ts';
import { NewSource, useAddPractice } from './new-source.tsx';

function describe({ connector }: Source): string {
  const { auth, baseUrl, endpoints } = connector;
  const address = isPracticeHr(connector) ? 'the practice HR API' : baseUrl;
  const count = counted(endpoints.filter(({ enabled }) => enabled).length, 'endpoint');
  return `${count} of ${auth.type === 'oneTouch' ? (auth.connection ?? 'OneTouch') : address}`;
}

function SourceCard({ source }: { source: Source }) {
  const { id, connector, lastExtraction: last } = source;
  return (
    <Paper component="section" aria-label={connector.name} px="md" py="sm">
      <Group gap="xs" wrap="nowrap" data-folds>
        <Box flex={1} w={0}>
          <GoLink size="md" fw={600} maw="100%" display="block" truncate to={{ screen: 'source', id }}>
            {connector.name}
          </GoLink>
          <SmallHint truncate>{describe(source)}</SmallHint>
        </Box>
        <Box flex={1} maw={250}>
          <Group gap="xs">
            {last && <StatusBadge status={last.status} />}
            <Text size="sm">{last ? moment(last.startedAt) : 'Not run yet'}</Text>
          </Group>
          <SmallHint mt={2}>{last && changesText(last)}</SmallHint>
        </Box>
        <GoButton variant="light" to={{ screen: 'source', id }}>
          Open
        </GoButton>
        <GoButton to={{ screen: 'builder', id }}>Edit</GoButton>
        <SourceMenu source={source} size={30} />
      </Group>
    </Paper>
  );
}

function NoSources() {
  const practice = useAddPractice([]);
  return (
    <EmptyState
      icon={<IconDatabase aria-hidden />}
      title="No sources yet"
      description="See how one works on made-up people, with nothing to set up."
    >
      <EmptyState.Actions>
        <Button variant="light" loading={practice.isPending} onClick={() => practice.mutate()}>
          Try the practice HR API
        </Button>
      </EmptyState.Actions>
      <Failure error={practice.error} />
    </EmptyState>
  );
}

export function SourcesScreen() {
  const adding = useDialog();
  return (
    <Screen title="Sources">
      <ScreenBody>
        <Loaded query={useSources()}>
          {(sources) => (
            <Stack gap="sm" maw={900}>
              <SectionHeading
                title="Other systems"
                hint="A source reads another system, such as your HR system, into tables on this computer."
                addLabel="New source"
                isMain
                onAdd={() => adding.open(true)}
              />
              {sources.map((source) => (
                <SourceCard key={source.id} source={source} />
              ))}
              {sources.length === 0 && <NoSources />}
              {adding.subject && (
                <NewSource taken={sources.map(({ connector }) => connector.name)} onClose={adding.close} />
              )}
            </Stack>
          )}
        </Loaded>
      </ScreenBody>
    </Screen>
  );
}
