import { Badge, Button, Group, Table, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { FINDINGS, type Finding } from '../../../core/contract/reports.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask, useAction } from '../../shell/engine/calls.ts';
import { useWork } from '../../shell/engine/use-work.ts';
import { download } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { ReportFields, USUAL_REPORT } from '../../ui/report-fields.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { WorkProgress } from '../work/work-progress.tsx';

const KINDS = Object.keys(FINDINGS) as Finding['kind'][];

function Line({ finding, revealed }: { finding: Finding; revealed: boolean }) {
  const { kind, externalId, name, field, inSheet, inOneTouch, note } = finding;
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td>{FINDINGS[kind]}</Table.Td>
      <Table.Td>
        {name}{' '}
        <Text span inherit c="dimmed">
          {externalId}
        </Text>
      </Table.Td>
      <Table.Td>{field && FIELDS[field].label}</Table.Td>
      {inSheet || inOneTouch || kind === 'missingFromSheet' ? (
        <>
          <Table.Td>{field && shownValue(field, inSheet, revealed)}</Table.Td>
          <Table.Td>
            {field && shownValue(field, inOneTouch, revealed)}
            <Text size="xs" c="dimmed">
              {note}
            </Text>
          </Table.Td>
        </>
      ) : (
        <Table.Td colSpan={2} c="dimmed">
          {note}
        </Table.Td>
      )}
    </Table.Tr>
  );
}

/** Compares an import's rows with its account as soon as it is shown. */
export function ComparisonView({
  draft: { id, fileName, connectionId },
  onRead,
}: {
  draft: Import;
  onRead?(): void;
}) {
  const [options, setOptions] = useState(USUAL_REPORT);
  const work = useWork(({ importId, activity }) => importId === id && activity === 'comparing');
  const file = useAction('imports.comparisonFile', { onDone: download, onError: announceFailure });
  const { mutate, data, error, isPending } = useMutation({
    scope: { id },
    mutationFn: () => ask('imports.comparison', { id }),
    // What it saw changes the plan too.
    onSettled: () => onRead && rereadAfter('imports.compare').then(onRead),
  });
  const cancel = () => ask('imports.cancel', { id }).catch(announceFailure);
  const leave = useEffectEvent(() => void (work && isPending && cancel()));
  useEffect(() => {
    mutate();
    return () => leave();
  }, [mutate]);
  if (error)
    return (
      <AccountFailure
        title="The comparison was not made"
        error={error}
        connectionId={connectionId}
        onRetry={() => mutate()}
      />
    );
  if (!data) {
    return <WorkProgress fileName={fileName} work={work} otherwise="Reading the account" onCancel={cancel} />;
  }

  const { counts, agreeing, findings } = data;
  const total = KINDS.reduce((sum, kind) => sum + counts[kind], 0);
  return (
    <>
      <Group gap="xs" role="status">
        <Badge size="lg">{counted(agreeing, 'row agrees', 'rows agree')}</Badge>
        {KINDS.filter((kind) => counts[kind] > 0).map((kind) => (
          <Badge
            key={kind}
            size="lg"
            color={kind === 'emptyInSheet' || kind === 'notCompared' ? 'gray' : 'orange'}
          >
            {FINDINGS[kind]}: {figure(counts[kind])}
          </Badge>
        ))}
      </Group>
      {total === 0 ? (
        <Text>Nobody is missing, and nothing is different.</Text>
      ) : (
        <ScrollPanel label="Findings">
          <Table layout="fixed" stickyHeader verticalSpacing={4} style={{ overflowWrap: 'anywhere' }}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th w="22%">Finding</Table.Th>
                <Table.Th>Carer</Table.Th>
                <Table.Th w="14%">Field</Table.Th>
                <Table.Th>In the sheet</Table.Th>
                <Table.Th>In OneTouch</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {findings.map((finding) => (
                <Line key={JSON.stringify(finding)} finding={finding} revealed={options.showsSensitive} />
              ))}
            </Table.Tbody>
          </Table>
        </ScrollPanel>
      )}
      {total > findings.length && (
        <Text size="sm" c="dimmed">
          These are the first {findings.length}. The report has all {figure(total)}.
        </Text>
      )}
      <Group justify="space-between">
        <ReportFields value={options} onChange={setOptions} />
        <Button
          leftSection={<IconDownload size={16} aria-hidden />}
          loading={file.isPending}
          onClick={() => file.mutate({ id, ...options })}
        >
          Save the report
        </Button>
      </Group>
    </>
  );
}
