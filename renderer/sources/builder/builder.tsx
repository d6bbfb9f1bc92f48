import { Button, Tabs, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Connector } from '../../../core/contract/connector.ts';
import type { ConnectorProblem, Source } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { ask, problemOf, useAction } from '../../shell/engine/calls.ts';
import { useLeaveGuard } from '../../shell/leave-guard.tsx';
import { useGo } from '../../shell/place.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { Confirm } from '../../ui/form-dialog.tsx';
import { Screen, ScreenFooter } from '../../ui/screen.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { connectorOf } from '../form/connector-of.ts';
import { freeName, replaced, without } from '../form/rows.ts';
import { type EndpointValues, newEndpoint, sourceValues } from '../form/source-values.ts';
import { FormSecrets, useFormSecrets } from '../secrets/form-secrets.tsx';
import classes from '../sources.module.css';
import { TestPane } from '../trial/test-pane.tsx';
import { EndpointForm } from './endpoint-form.tsx';
import { ProblemsContext } from './fields.ts';
import { SectionTabs, sectionOf } from './section-tabs.tsx';
import { SourceForm } from './source-form.tsx';
import { useCheck } from './use-check.ts';
import { VariablesForm } from './variables-form.tsx';

export function Builder({ start, saved }: { start: Connector; saved?: Source }) {
  const go = useGo();
  const [first] = useState(() => sourceValues(start));
  const [form, setForm] = useState(first);
  const [section, setSection] = useState('source');
  const [lastEndpoint, setLastEndpoint] = useState('');
  const [showings, setShowings] = useState(0);
  const secrets = useFormSecrets(form);
  const { problems, plans, error, catchUp } = useCheck(form);
  const removal = useDialog<EndpointValues>();
  const upset = useDialog<string[]>();
  const isChanged = secrets.isTyped || JSON.stringify(form) !== JSON.stringify(first);
  const guard = useLeaveGuard(isChanged, 'source');

  const { endpoints } = form;
  const open = endpoints.find(({ id }) => id === section);
  const tested = open ?? endpoints.find(({ id }) => id === lastEndpoint) ?? endpoints[0];

  function visit(next: string) {
    if (open) setLastEndpoint(open.id);
    setSection(next);
  }

  /** Drawing the section afresh opens each fold that holds a problem. */
  function show(problem: ConnectorProblem) {
    visit(sectionOf(form, problem));
    setShowings((count) => count + 1);
  }

  useEffect(() => {
    if (showings > 0) document.querySelector<HTMLElement>('main [aria-invalid="true"]')?.focus();
  }, [showings]);

  const store = useAction('sources.save');
  const save = useMutation({
    async mutationFn(isSure: boolean) {
      const [problem] = await catchUp();
      if (problem) return show(problem);
      const { warnings } = await ask('sources.check', { id: saved?.id, connector: connectorOf(form) });
      if (warnings.length > 0 && !isSure) return upset.open(warnings);
      const { id } = await store.mutateAsync({
        id: saved?.id,
        connector: connectorOf(form),
        secrets: secrets.toSend,
        remember: secrets.remember,
      });
      guard.release();
      go({ screen: 'source', id });
    },
  });

  function addEndpoint() {
    const names = endpoints.map(({ name }) => name);
    const added = newEndpoint(freeName('endpoint', names));
    setForm({ ...form, endpoints: [...endpoints, added] });
    visit(added.id);
  }

  function removeEndpoint(gone: EndpointValues) {
    const left = without(endpoints, gone).map((one) =>
      one.dependsOn === gone.id ? { ...one, dependsOn: gone.name } : one,
    );
    setForm({ ...form, endpoints: left });
    setSection(left[0]?.id ?? 'source');
    removal.close();
  }

  const failure = save.error ?? error;
  const [firstProblem] = problems;
  return (
    <Screen title={saved ? `Edit ${saved.connector.name}` : 'New source'}>
      <ProblemsContext value={problems}>
        <Tabs value={section} onChange={(next) => visit(next ?? 'source')} display="contents">
          <SectionTabs form={form} problems={problems} onAddEndpoint={addEndpoint} />
          <div className={classes.panes}>
            <Tabs.Panel key={`${section} ${showings}`} value={section} className={classes.form}>
              {section === 'source' && (
                <SourceForm
                  value={form}
                  path={[]}
                  intro={saved ? undefined : start.description}
                  onChange={setForm}
                  secrets={<FormSecrets form={form} saved={saved} secrets={secrets} />}
                />
              )}
              {section === 'variables' && (
                <VariablesForm
                  value={form.variables}
                  path={['variables']}
                  onChange={(variables) => setForm({ ...form, variables })}
                />
              )}
              {open && (
                <EndpointForm
                  form={form}
                  plan={plans.find(({ name }) => name === open.name)}
                  value={open}
                  path={['endpoints', endpoints.indexOf(open)]}
                  onChange={(next) => setForm({ ...form, endpoints: replaced(endpoints, next) })}
                  onRemove={() => removal.open(open)}
                />
              )}
            </Tabs.Panel>
            {tested && (
              <TestPane
                form={form}
                endpoint={tested}
                isSaved={saved !== undefined && first.endpoints.some(({ id }) => id === tested.id)}
                sourceId={saved?.id}
                secrets={secrets.toSend}
                onTest={secrets.clearBoxes}
                onProblem={(problem) => catchUp().then(() => show(problem))}
                onChange={(next) => {
                  setForm({ ...form, endpoints: replaced(endpoints, next) });
                  visit(next.id);
                }}
              />
            )}
          </div>
        </Tabs>
      </ProblemsContext>
      <ScreenFooter>
        <PlainButton onClick={() => go(saved ? { screen: 'source', id: saved.id } : { screen: 'sources' })}>
          Cancel
        </PlainButton>
        <Text size="sm" c="red" flex={1} ta="right" lineClamp={2} role="status">
          {failure
            ? problemOf(failure).message
            : firstProblem && `${counted(problems.length, 'thing')} to fix before saving`}
        </Text>
        {firstProblem && <PlainButton onClick={() => show(firstProblem)}>Show me</PlainButton>}
        <Button loading={save.isPending} onClick={() => save.mutate(false)}>
          Save
        </Button>
      </ScreenFooter>
      {removal.subject && (
        <Confirm
          title={`Remove ${removal.subject.name}?`}
          submitLabel="Remove"
          onSubmit={() => removal.subject && removeEndpoint(removal.subject)}
          onClose={removal.close}
        >
          The endpoint’s settings are removed now. Once you save, the next run removes its tables.
        </Confirm>
      )}
      {upset.subject && (
        <Confirm
          title="This affects a job"
          submitLabel="Save anyway"
          action={save}
          onSubmit={() => save.mutate(true)}
          onClose={upset.close}
        >
          {upset.subject.join(' ')}
        </Confirm>
      )}
      {guard.question}
    </Screen>
  );
}
