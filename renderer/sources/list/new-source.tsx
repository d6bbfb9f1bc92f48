import { Box, Button, Group, Modal, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Connector } from '../../../core/contract/connector.ts';
import { refuse } from '../../../core/contract/result.ts';
import { ask, useCall } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { PickFileButton, SmallButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { freeName } from '../form/rows.ts';
import { blankConnector } from '../form/source-values.ts';
import { isPracticeHr } from '../secrets/practice-hr.ts';

const MAX_FILE_BYTES = 1_000_000;

function renamed(connector: Connector, taken: string[]): Connector {
  return { ...connector, name: freeName(connector.name, taken, ' ') };
}

/** `taken` is the names of the sources that there are. */
export function useAddPractice(taken: string[]) {
  const go = useGo();
  return useMutation({
    async mutationFn() {
      const preset =
        (await ask('sources.presets', {})).find(isPracticeHr) ??
        refuse('notFound', 'The practice connector is missing. Install Muster again.');
      const { id } = await ask('sources.save', { connector: renamed(preset, taken) });
      go({ screen: 'source', id });
    },
  });
}

function Way({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <Paper px="sm" py={8}>
      <Group wrap="nowrap">
        <Box flex={1} miw={0}>
          <Text size="sm" fw={600}>
            {title}
          </Text>
          <SmallHint lineClamp={2}>{about}</SmallHint>
        </Box>
        {children}
      </Group>
    </Paper>
  );
}

export function NewSource({ taken, onClose }: { taken: string[]; onClose(): void }) {
  const go = useGo();
  const presets = useCall('sources.presets', {});
  const practice = useAddPractice(taken);
  const build = (connector: Connector) => go({ screen: 'builder', start: renamed(connector, taken) });
  const read = useMutation({
    async mutationFn(file: File) {
      if (file.size > MAX_FILE_BYTES) refuse('file', 'That file is too big to be a connector.');
      build(await ask('sources.readFile', { bytes: new Uint8Array(await file.arrayBuffer()) }));
    },
  });
  return (
    <Modal opened size={720} title="New source" onClose={onClose}>
      <Stack gap={6}>
        <Failure error={read.error ?? practice.error} />
        <Way
          title="The practice HR API"
          about="Made-up people, built into Muster. There is nothing to set up."
        >
          <Button size="xs" loading={practice.isPending} onClick={() => practice.mutate()}>
            Try the practice HR API
          </Button>
        </Way>
        <Way title="Any other API" about="Fill in forms, with its help pages open beside you.">
          <SmallButton onClick={() => build(blankConnector())}>Start from blank</SmallButton>
        </Way>
        <Way
          title="A connector file"
          about="One exported from Muster. Check its address before you type a secret."
        >
          <PickFileButton
            accept=".json"
            inputLabel="Connector file"
            loading={read.isPending}
            onFile={read.mutate}
          >
            Open a connector file
          </PickFileButton>
        </Way>
        <Box mt="xs">
          <Title order={3}>Presets</Title>
          <SmallHint>
            These follow each vendor’s documentation, but have not been run against the live service. Test one
            before you rely on it.
          </SmallHint>
        </Box>
        <Loaded query={presets}>
          {(all) => {
            const vendors = all.filter((preset) => !isPracticeHr(preset));
            if (vendors.length === 0) return <Text size="sm">No presets are installed.</Text>;
            return (
              <SimpleGrid cols={2} spacing={6}>
                {vendors.map((preset) => (
                  <Way key={preset.name} title={preset.name} about={preset.description?.split('. ')[0]}>
                    <SmallButton aria-label={`Set up ${preset.name}`} onClick={() => build(preset)}>
                      Set up
                    </SmallButton>
                  </Way>
                ))}
              </SimpleGrid>
            );
          }}
        </Loaded>
      </Stack>
    </Modal>
  );
}
