import { Badge, Button, EmptyState, Group, List, Title } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconFlask } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { listed } from '../../../core/contract/words.ts';
import { Notice } from '../../ui/notice.tsx';
import type { EndpointValues } from '../form/source-values.ts';
import { SourceFailure } from '../secrets/source-failure.tsx';
import classes from '../sources.module.css';
import { withProposal } from './proposal.ts';
import { TestResult } from './test-result.tsx';
import { type TestSettings, useTests } from './use-tests.ts';
import type { Use } from './uses.ts';

interface TestPaneProps extends TestSettings {
  endpoint: EndpointValues;
  /** A job may rely on what a saved endpoint keeps, so nothing is left out of one unasked. */
  isSaved: boolean;
  onTest(): void;
  onChange(endpoint: EndpointValues): void;
}

export function TestPane({ endpoint, isSaved, onTest, onChange, ...settings }: TestPaneProps) {
  const tests = useTests(settings);
  const { test, isStale, error } = tests.stateOf(endpoint);
  const { accepted, changes } = withProposal(endpoint, test?.proposal ?? {});
  const payLeftOut = (test?.parts ?? []).flatMap(({ path, looksLikePay }) =>
    looksLikePay && endpoint.exclude.includes(path) ? path : [],
  );

  function run(subject = endpoint) {
    onTest();
    tests.run(subject);
  }

  const lookedThrough = useRef(new Set<string>());
  useEffect(() => {
    if (isSaved || !test?.parts.length || lookedThrough.current.has(endpoint.id)) return;
    lookedThrough.current.add(endpoint.id);
    const pay = test.parts.flatMap(({ path, looksLikePay, leftOutBy }) =>
      looksLikePay && !leftOutBy ? path : [],
    );
    if (pay.length === 0 || endpoint.include.length > 0) return;
    adopt({ ...endpoint, exclude: [...endpoint.exclude, ...pay] });
  });

  function adopt(changed: EndpointValues) {
    onChange(changed);
    run(changed);
  }

  function take({ selector, changes: filled }: Use) {
    onChange({ ...endpoint, ...filled });
    notifications.show({
      message: `The form now uses ${selector}.`,
      closeButtonProps: { 'aria-label': 'Close' },
    });
  }

  return (
    <section className={classes.test} aria-label="Test">
      <Group gap="xs" wrap="nowrap" className={classes.testBar}>
        <Title order={2} fz="md" lineClamp={1}>
          Try {endpoint.name}
        </Title>
        {test?.reply && !isStale && (
          <Badge color={test.problem ? 'red' : 'teal'} flex="none">
            Status {test.reply.status}
          </Badge>
        )}
        {test && isStale && (
          <Badge color="orange" flex="none">
            Changed since this test
          </Badge>
        )}
        <Button size="xs" flex="none" ml="auto" loading={tests.isPending} onClick={() => run()}>
          Test
        </Button>
      </Group>
      <SourceFailure error={error} auth={settings.form.auth} onRetry={() => run()} />
      {test?.problem && (
        <Notice tone="error" title="A run would fail here">
          {test.problem}
        </Notice>
      )}
      {test?.notes.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      {payLeftOut.length > 0 && (
        <Notice tone="info">
          Muster leaves out what looks like pay or bank details: {listed(payLeftOut)}. To keep a column,
          untick it under Columns.
        </Notice>
      )}
      {changes.length > 0 && (
        <Notice tone="success" title="Muster suggests">
          <List size="xs" my={4}>
            {changes.map((change) => (
              <List.Item key={change}>{change}</List.Item>
            ))}
          </List>
          <Button size="compact-sm" fz="xs" mt={4} onClick={() => adopt(accepted)}>
            Use these settings
          </Button>
        </Notice>
      )}
      {test ? (
        <TestResult
          key={endpoint.id}
          test={test}
          endpoint={endpoint}
          onUse={take}
          onLeaveOut={(exclude) => onChange({ ...endpoint, exclude })}
        />
      ) : (
        <EmptyState
          mt={60}
          size="sm"
          variant="light"
          icon={<IconFlask aria-hidden />}
          title="Not tested yet"
          description="Fill in the address, the sign-in and the endpoint’s path, then press Test. Muster reads a few pages, stores nothing, and suggests the other settings."
        />
      )}
    </section>
  );
}
