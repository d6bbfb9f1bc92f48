import { Checkbox, Group, Stack, Switch, TextInput } from '@mantine/core';
import type { EndpointPlan } from '../../../core/contract/sources.ts';
import { counted } from '../../../core/contract/words.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Notice } from '../../ui/notice.tsx';
import type { EndpointValues, SourceValues } from '../form/source-values.ts';
import { AFTER_LAST_PAGE } from '../form/source-values.ts';
import { BodyList } from './body-list.tsx';
import { TextList } from './controls.tsx';
import { type Part, useFields } from './fields.ts';
import { Fold } from './fold.tsx';
import { PairList } from './pair-list.tsx';
import { insertsFor, TemplateInput } from './template-input.tsx';
import { TerminatorFields } from './terminator-fields.tsx';
import { Outputs, PagingRules } from './transformer-lists.tsx';

function PlanNotice({ enabled, plan }: { enabled: boolean; plan: EndpointPlan | undefined }) {
  if (!enabled) {
    return (
      <Notice tone="info" title="Switched off">
        It is not fetched, and the next run removes its tables.
      </Notice>
    );
  }
  if (!plan) {
    return (
      <Notice tone="info" title="Incremental or in full?">
        Once there is nothing left to fix, Muster says here whether it can fetch only what has changed.
      </Notice>
    );
  }
  const isFull = plan.mode === 'full';
  return (
    <Notice
      tone={isFull ? 'info' : 'success'}
      title={isFull ? 'Runs in full each time' : 'Runs incrementally'}
    >
      {plan.reason}
    </Notice>
  );
}

function parentLabels(
  { endpoints }: SourceValues,
  { id, dependsOn }: EndpointValues,
): Record<string, string> {
  const others = endpoints.filter((other) => other.id !== id || other.id === dependsOn);
  return {
    '': 'Nothing',
    ...(dependsOn && { [dependsOn]: dependsOn }),
    ...Object.fromEntries(others.map((other) => [other.id, other.name])),
  };
}

function columnsSummary({ pivotPaths, include, exclude }: EndpointValues): string {
  const parts = { pivots: pivotPaths, 'keeps only': include, 'leaves out': exclude };
  return Object.entries(parts)
    .flatMap(([verb, paths]) => (paths.length > 0 ? `${verb} ${paths.join(', ')}` : []))
    .join('; ');
}

interface EndpointFormProps extends Part<EndpointValues> {
  form: SourceValues;
  plan: EndpointPlan | undefined;
  onRemove(): void;
}

export function EndpointForm({ form, plan, onRemove, ...whole }: EndpointFormProps) {
  const { text, tick, field, part, countUnder } = useFields(whole);
  const endpoint = whole.value;
  const inserts = insertsFor(form, endpoint);
  const outputs = endpoint.transformers.filter(({ type }) => type === 'output');
  const rules = endpoint.transformers.filter(({ type }) => type !== 'output');
  const inOutputs = outputs
    .map((output) => countUnder('transformers', endpoint.transformers.indexOf(output)))
    .reduce((sum, count) => sum + count, 0);

  return (
    <Stack gap="sm">
      <PlanNotice enabled={endpoint.enabled} plan={plan} />
      <Group gap={6} align="flex-start" wrap="nowrap">
        <TextInput flex={1} label="Endpoint name" {...text('name')} />
        <Choice flex={1} label="Depends on" labels={parentLabels(form, endpoint)} {...field('dependsOn')} />
        <Switch mt={30} ml={4} label="Fetch" {...tick('enabled')} />
      </Group>
      <Group gap={6} align="flex-start" wrap="nowrap">
        <Choice w={84} label="Method" labels={{ GET: 'GET', POST: 'POST' }} {...field('method')} />
        <TemplateInput flex={1} label="Path" placeholder="/employees" inserts={inserts} {...field('path')} />
      </Group>
      <PairList
        noun="Parameter"
        description="If the API can filter by date of change, add that parameter, press its { } button and choose “Only what changed since the last run”."
        inserts={inserts}
        {...part('parameters')}
      />
      {endpoint.method === 'POST' && <BodyList inserts={inserts} {...part('body')} />}
      <Group gap={6} align="flex-start" grow>
        <TextInput
          label="Records"
          description="Where the list is in the reply"
          placeholder="The whole reply"
          {...text('records')}
        />
        <TextList label="Key" description="What tells records apart" {...field('keys')} />
      </Group>
      <Stack gap={6}>
        <Fold
          title="Paging"
          summary={
            rules.map(({ parameter }) => `by ${parameter || 'address'}`).join(', ') || 'first page only'
          }
          problems={countUnder('transformers') - inOutputs + countUnder('terminator') + countUnder('total')}
        >
          <PagingRules {...part('transformers')} />
          <TerminatorFields {...part('terminator')} />
          <Choice
            label="After the last page, the API sends"
            labels={AFTER_LAST_PAGE}
            {...field('afterLastPage')}
          />
          <TextInput
            label="Total"
            description="Where the API gives its own count. A run that gets fewer records fails."
            placeholder="One of the usual names"
            disabled={endpoint.ignoresCounts}
            {...text('total')}
          />
          <Checkbox
            label="The API’s counts are not of these records, so ignore them"
            {...tick('ignoresCounts')}
          />
        </Fold>
        <Fold title="Outputs" summary={outputs.map(({ name }) => name).join(', ')} problems={inOutputs}>
          <Outputs {...part('transformers')} />
        </Fold>
        <Fold
          title="Columns"
          summary={columnsSummary(endpoint)}
          problems={countUnder('pivotPaths') + countUnder('include') + countUnder('exclude')}
        >
          <TextList
            label="Leave out"
            description="These never reach this computer’s disk. Pay and bank details, for example."
            {...field('exclude')}
          />
          <TextList
            label="Keep only"
            description="Leave this empty to keep everything."
            {...field('include')}
          />
          <TextList
            label="Pivot paths"
            description="Groups whose names are really data, such as dates. Each becomes a table with a row for each name."
            {...field('pivotPaths')}
          />
        </Fold>
        <Fold
          title="Headers and more"
          summary={endpoint.headers.length > 0 ? counted(endpoint.headers.length, 'header') : ''}
          problems={countUnder('headers') + countUnder('description')}
        >
          <PairList
            noun="Header"
            description="Not for keys or tokens: those go with the sign-in."
            inserts={inserts}
            {...part('headers')}
          />
          <Checkbox
            label="Take “404 Not found” to mean that there are no records"
            {...tick('notFoundIsEmpty')}
          />
          <Checkbox label="This table may lose more than half of its rows in a run" {...tick('mayShrink')} />
          <TextInput label="Description" {...text('description')} />
        </Fold>
      </Stack>
      <Group justify="flex-end">
        <SmallButton disabled={form.endpoints.length === 1} onClick={onRemove}>
          Remove this endpoint
        </SmallButton>
      </Group>
    </Stack>
  );
}
