import { Anchor, Stack, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { PRACTICE_HR_URL } from '../../../core/contract/connector.ts';
import { Notice } from '../../ui/notice.tsx';
import { replaced } from '../form/rows.ts';
import type { SourceValues } from '../form/source-values.ts';
import { type Part, useFields, useProblemAt } from './fields.ts';
import { Fold } from './fold.tsx';
import { SignInFields } from './sign-in-fields.tsx';
import { insertsOf, TemplateInput } from './template-input.tsx';

interface SourceFormProps extends Part<SourceValues> {
  /** What a preset or a connector file says about setting itself up. */
  intro: string | undefined;
  secrets: ReactNode;
}

export function SourceForm({ intro, secrets, ...whole }: SourceFormProps) {
  const { text, field, part, set, countUnder } = useFields(whole);
  const { auth, baseUrl, variables, description, requestsPerSecond } = whole.value;
  const endpointsProblem = useProblemAt(['endpoints']);
  return (
    <Stack gap="sm">
      {endpointsProblem && <Notice tone="error">{endpointsProblem}</Notice>}
      {intro && <Notice tone="info">{intro}</Notice>}
      <TextInput label="Source name" maxLength={100} {...text('name')} />
      {auth.type !== 'oneTouch' && (
        <div>
          <TemplateInput
            label="Base URL"
            description="The start of every address on the API’s help pages"
            placeholder="https://hr.example.com/api/v1"
            inserts={variables.filter(({ type }) => type === 'text').flatMap(insertsOf)}
            {...field('baseUrl')}
          />
          {baseUrl === '' && (
            <Anchor
              component="button"
              size="xs"
              onClick={() => set({ baseUrl: PRACTICE_HR_URL, auth: { ...auth, type: 'bearer' } })}
            >
              Use the practice HR API’s address and token
            </Anchor>
          )}
        </div>
      )}
      {variables
        .filter(({ type, name }) => type === 'text' && baseUrl.includes(`{${name}}`))
        .map((variable) => (
          <TextInput
            key={variable.id}
            size="xs"
            spellCheck={false}
            label={`Value of {${variable.name}}`}
            value={variable.value}
            onChange={(event) =>
              set({ variables: replaced(variables, { ...variable, value: event.currentTarget.value }) })
            }
          />
        ))}
      <SignInFields secrets={secrets} {...part('auth')} />
      <Fold
        title="Pace and dates"
        summary={Number(requestsPerSecond) > 0 ? `${requestsPerSecond} a second` : ''}
        problems={countUnder('requestsPerSecond') + countUnder('startDate') + countUnder('lookback')}
      >
        <TextInput
          label="Requests a second"
          description="Keep within the API’s limit: 60 a minute is 1. Use 0 for no limit."
          inputMode="decimal"
          {...text('requestsPerSecond')}
        />
        <TextInput
          label="Start date"
          description="Where a range of dates from ProcessedTo starts, in a full run"
          placeholder="2026-01-31"
          {...text('startDate')}
        />
        <TextInput
          label="Look back"
          description="Each run goes this far back before Processed To, for changes that were saved late."
          placeholder="5 minutes"
          {...text('lookback')}
        />
      </Fold>
      <Fold title="Description" problems={countUnder('description')}>
        <Textarea
          size="xs"
          aria-label="Description"
          autosize
          minRows={2}
          value={description}
          onChange={(event) => set({ description: event.currentTarget.value })}
        />
      </Fold>
    </Stack>
  );
}
