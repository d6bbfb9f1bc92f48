import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { LinkChoice } from '../../../core/contract/plan.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { shownValue } from '../../ui/wording/values.ts';

const LABEL = 'Same as another carer? Search by name';

function useFound(account: string, show: 'current' | 'archived', search: string) {
  const input = { account, filter: { show, search }, offset: 0, limit: 10 };
  const query = useCall('carers.rows', input, { enabled: search !== '' });
  const hasComeBack = show === 'archived';
  const options = (query.data?.rows ?? []).map(({ carer, texts }) => ({
    value: String(carer),
    label: [
      `${texts.firstname} ${texts.lastname}`,
      texts.external_id || 'no staff ID',
      texts.dob && `born ${shownValue('dob', texts.dob, false)}`,
      hasComeBack && 'archived, and has come back',
    ]
      .filter(Boolean)
      .join(' · '),
    link: { carer, hasComeBack },
  }));
  return { options, status: query.error?.message ?? (query.isSuccess ? 'No carer matches' : 'Searching…') };
}

/** Links a held row to a carer whom Muster did not suggest. */
export function CarerSearch({ account, onLink }: { account: string; onLink(link: LinkChoice): void }) {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 200);
  const current = useFound(account, 'current', search);
  const options = [...current.options, ...useFound(account, 'archived', search).options];
  return (
    <Select
      size="xs"
      maw={420}
      searchable
      aria-label={LABEL}
      placeholder={LABEL}
      data={options}
      filter={(all) => all.options}
      value={null}
      onSearchChange={setTyped}
      nothingFoundMessage={search && current.status}
      onChange={(picked) => {
        const chosen = options.find(({ value }) => value === picked);
        if (chosen) onLink(chosen.link);
      }}
    />
  );
}
