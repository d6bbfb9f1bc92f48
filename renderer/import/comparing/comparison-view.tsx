import { Badge, Button, Checkbox, Group, Table, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useState } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { FINDINGS, type Finding } from '../../../core/contract/reports.ts';
import { counted, listed } from '../../../core/contract/words.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useWork } from '../../shell/engine/use-work.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { useDownload } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { ReportFields, USUAL_REPORT } from '../../ui/report-fields.tsx';
import { Hint, SmallHint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { shownValue } from '../../ui/wording/values.ts';
import { useChange } from '../sending/send-dialog.tsx';
import { WorkProgress } from '../work/work-progress.tsx';

const KINDS = Object.keys(FINDINGS) as Finding['kind'][];

interface LineProps {
  finding: Finding;
  revealed: boolean;
  /** Its box to tick, if it can be acted on. */
  tick: ReactNode;
}

function Line({ finding, revealed, tick }: LineProps) {
  const { kind, externalId, name, field, inSheet, inOneTouch, note } = finding;
  return (
    <Table.Tr style={{ verticalAlign: 'top' }}>
      <Table.Td>{tick || FINDINGS[kind]}</Table.Td>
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
            <SmallHint>{note}</SmallHint>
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

const FIXES = { missingFromOneTouch: 'add', different: 'update', missingFromSheet: 'archive' };

interface FixFindingsProps {
  connectionId: string;
  fixable: Finding[];
  ticked: Finding[];
  setTicked(findings: Finding[]): void;
}

function FixFindings({ connectionId, fixable, ticked, setTicked }: FixFindingsProps) {
  const { open, isPending, dialog } = useChange();
  const toDo = Object.entries(FIXES).flatMap(([kind, verb]) => {
    const carers = new Set(ticked.flatMap((one) => (one.kind === kind ? one.fix?.external_id : []))).size;
    return carers > 0 ? `${verb} ${counted(carers, 'carer')}` : [];
  });
  const isAll = ticked.length === fixable.length;
  return (
    <Group gap="xs">
      <Hint flex={1}>
        Tick what to put right in OneTouch, then review it. For a carer who is missing from the sheet, that
        means archiving them.
      </Hint>
      <SmallButton onClick={() => setTicked(isAll ? [] : fixable)}>
        {isAll ? 'Tick none' : 'Tick all'}
      </SmallButton>
      <Button
        size="xs"
        disabled={toDo.length === 0}
        loading={isPending}
        onClick={() => open({ connectionId, fixes: ticked.flatMap(({ fix }) => fix ?? []) })}
      >
        {toDo.length > 0 ? `Review: ${listed(toDo)}…` : 'Review the changes…'}
      </Button>
      {dialog}
    </Group>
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
  const [ticked, setTicked] = useState<Finding[]>([]);
  const work = useWork(({ importId, activity }) => importId === id && activity === 'comparing');
  const file = useDownload('imports.comparisonFile');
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
  // Review has its own way to send these rows.
  const fixable = onRead ? [] : findings.filter(({ fix }) => fix);
  /** Findings that have one fix, such as a sort code and its account number, are ticked together. */
  function tick({ fix }: Finding, isTicked: boolean) {
    const together = fixable.filter((one) => JSON.stringify(one.fix) === JSON.stringify(fix));
    setTicked(isTicked ? [...ticked, ...together] : ticked.filter((one) => !together.includes(one)));
  }
  const tickFor = (finding: Finding) =>
    fixable.includes(finding) && (
      <Checkbox
        size="xs"
        styles={{ body: { alignItems: 'center' }, labelWrapper: { font: 'inherit' } }}
        label={FINDINGS[finding.kind]}
        aria-label={[FINDINGS[finding.kind], finding.name, finding.field && FIELDS[finding.field].label]
          .filter(Boolean)
          .join(': ')}
        checked={ticked.includes(finding)}
        onChange={(event) => tick(finding, event.currentTarget.checked)}
      />
    );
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
      {connectionId && fixable.length > 0 && (
        <FixFindings {...{ connectionId, fixable, ticked, setTicked }} />
      )}
      {total === 0 ? (
        <Text>Nobody is missing, and nothing is different.</Text>
      ) : (
        <DataTable
          label="Findings"
          verticalSpacing={4}
          columns={{
            Finding: 200,
            Carer: 'auto',
            Field: '12%',
            'In the sheet': 'auto',
            'In OneTouch': '26%',
          }}
        >
          {findings.map((finding) => (
            <Line
              key={JSON.stringify(finding)}
              finding={finding}
              revealed={options.showsSensitive}
              tick={tickFor(finding)}
            />
          ))}
        </DataTable>
      )}
      {total > findings.length && (
        <Hint>
          These are the first {findings.length}. The report has all {figure(total)}.
        </Hint>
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
