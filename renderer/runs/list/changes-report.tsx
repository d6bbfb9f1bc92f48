import { Group, Text } from '@mantine/core';
import { IconReport } from '@tabler/icons-react';
import { useState } from 'react';
import type { AccountRef } from '../../../core/contract/directory.ts';
import { AccountChoice, likeliestAccount } from '../../carers/list/account-choice.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { DayInput, readDay } from '../../ui/day-input.tsx';
import { download } from '../../ui/download.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ReportFields, USUAL_REPORT } from '../../ui/report-fields.tsx';

function ChangesDialog({ onClose }: { onClose(): void }) {
  const accounts = useCall('carers.accounts', {}).data ?? [];
  const [picked, setPicked] = useState<AccountRef>();
  const [days, setDays] = useState({ from: '', to: '' });
  const [options, setOptions] = useState(USUAL_REPORT);
  const report = useAction('history.changes');
  const account = picked ?? likeliestAccount(accounts)?.account;

  function save() {
    // A mistyped day must not give a report of all time. Its box says what is wrong once it is left.
    if (account === undefined || Object.values(days).some((typed) => typed.trim() && !readDay(typed))) return;
    const input = { account, from: readDay(days.from), to: readDay(days.to), ...options };
    report.mutate(input, {
      onSuccess(file) {
        if (file.rows === 0) return;
        download(file);
        onClose();
      },
    });
  }

  return (
    <FormDialog title="Report of changes" size={600} action={report} onSubmit={save} onClose={onClose}>
      <Text size="sm">
        Every change in this computer’s runs: when, who, which file or job, the carer, and the old and new
        value. Edits made in OneTouch itself are not in it. Leave a day empty for no limit.
      </Text>
      <Group gap="sm" align="flex-start">
        {account !== undefined && (
          <AccountChoice label="Account" w={220} accounts={accounts} value={account} onChange={setPicked} />
        )}
        <DayInput label="First day" value={days.from} onChange={(from) => setDays({ ...days, from })} />
        <DayInput label="Last day" value={days.to} onChange={(to) => setDays({ ...days, to })} />
      </Group>
      <ReportFields value={options} onChange={setOptions} />
      {report.data?.rows === 0 && (
        <Notice tone="info">No run that is kept here changed anything on those days.</Notice>
      )}
    </FormDialog>
  );
}

export function ChangesReport() {
  return (
    <DialogButton label="Report of changes…" leftSection={<IconReport size={14} aria-hidden />}>
      {(close) => <ChangesDialog onClose={close} />}
    </DialogButton>
  );
}
