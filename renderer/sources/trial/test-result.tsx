import { Code, Paper, SegmentedControl, Stack, Title } from '@mantine/core';
import { useState } from 'react';
import type { SourceTest } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { SmallHint } from '../../ui/text.tsx';
import type { EndpointValues } from '../form/source-values.ts';
import classes from '../sources.module.css';
import { ValuesTable } from '../tables/values-table.tsx';
import { PartList } from './part-list.tsx';
import { holdsSensitive, ReplyTree } from './reply-tree.tsx';
import { type Use, usesInReply, usesOf } from './uses.ts';

const VIEWS = ['Reply', 'Headers', 'Request', 'Columns', 'Tables'];

function Hint({ children }: { children: string }) {
  return <SmallHint>{children}</SmallHint>;
}

function Raw({ children }: { children: string }) {
  return (
    <Paper component={Code} block bg="var(--mantine-color-body)" className={classes.raw}>
      {children}
    </Paper>
  );
}

function RequestView({ test: { request, nextUrl, problem } }: { test: SourceTest }) {
  if (!request) return <Hint>No request was answered.</Hint>;
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}`);
  return (
    <>
      <Hint>Secrets are never shown.</Hint>
      <Raw>{[`${request.method} ${request.url}`, ...headers, '', request.body ?? ''].join('\n').trim()}</Raw>
      {nextUrl && <Title order={3}>The next page</Title>}
      {nextUrl ? <Raw>{nextUrl}</Raw> : !problem && <Hint>No other page would be asked for.</Hint>}
    </>
  );
}

function TablesView({ test: { tables }, revealed }: { test: SourceTest; revealed: boolean }) {
  if (tables.length === 0) return <Hint>This reply would make no tables.</Hint>;
  return tables.map((table) => (
    <Stack key={table.name} gap={4}>
      <Title order={3}>
        {table.name} <SmallHint span>{counted(table.rows, 'row')} from this page</SmallHint>
      </Title>
      <ValuesTable table={table} rows={table.sample} revealed={revealed} />
    </Stack>
  ));
}

interface TestResultProps {
  test: SourceTest;
  endpoint: EndpointValues;
  onUse(use: Use): void;
  onLeaveOut(exclude: string[]): void;
}

export function TestResult({ test, endpoint, onUse, onLeaveOut }: TestResultProps) {
  const [view, setView] = useState('Reply');
  const { revealed, revealSwitch } = useReveal();
  const { reply } = test;
  const records = endpoint.records.trim() || (test.proposal.records ?? '');
  const hasTree = typeof reply?.json === 'object' && Object.keys(reply.json ?? {}).length > 0;
  return (
    <>
      <SegmentedControl
        size="xs"
        aria-label="Part of the test"
        data={VIEWS}
        value={view}
        onChange={setView}
      />
      {holdsSensitive(reply?.json) && revealSwitch}
      {!reply && (view === 'Reply' || view === 'Headers') && <Hint>There was no reply.</Hint>}
      {reply && view === 'Reply' && !hasTree && <Raw>{reply.text || 'The reply was empty.'}</Raw>}
      {reply && view === 'Reply' && hasTree && (
        <>
          <Hint>Click a value to use it in the form. Long lists are cut short.</Hint>
          <Paper p={6}>
            <ReplyTree
              value={reply.json}
              picking={{ revealed, onUse, usesAt: (steps, value) => usesOf(endpoint, records, steps, value) }}
            />
          </Paper>
        </>
      )}
      {reply && view === 'Headers' && (
        <>
          <Hint>Click one of the reply’s headers to use it in the form.</Hint>
          <Paper p={6}>
            <ReplyTree
              value={reply.headers}
              picking={{
                revealed,
                onUse,
                usesAt: ([name], value) =>
                  usesInReply(endpoint, name === 'link' ? 'link:next' : `header:${name}`, value),
              }}
            />
          </Paper>
        </>
      )}
      {view === 'Request' && <RequestView test={test} />}
      {view === 'Columns' && test.parts.length === 0 && <Hint>This reply has no records.</Hint>}
      {view === 'Columns' && test.parts.length > 0 && (
        <>
          <Hint>Tick what to leave out. It never reaches this computer’s disk.</Hint>
          <PartList parts={test.parts} exclude={endpoint.exclude} onChange={onLeaveOut} />
        </>
      )}
      {view === 'Tables' && <TablesView test={test} revealed={revealed} />}
    </>
  );
}
