import { Checkbox, Radio, Stack, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useState } from 'react';
import { type AccountRef, type CarerFilter, carerFilterSchema } from '../../../core/contract/directory.ts';
import { MAX_REQUESTS_PER_SECOND } from '../../../core/contract/runs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ReportFields, USUAL_REPORT } from '../../ui/report-fields.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { roughly } from '../../ui/wording/times.ts';
import { useRefresh } from './use-refresh.tsx';

interface DownloadProps {
  account: AccountRef;
  filter: CarerFilter;
  everyone: number;
  shown: number;
}

function DownloadDialog({
  account,
  filter: narrowed,
  everyone,
  shown,
  onClose,
}: DownloadProps & { onClose(): void }) {
  const hasLogin = typeof account === 'string';
  const isNarrowed = shown > 0 && (shown !== everyone || narrowed.show === 'elsewhere');
  const [who, setWho] = useState(isNarrowed ? 'shown' : 'everyone');
  const [isFresh, setFresh] = useState(hasLogin);
  const [options, setOptions] = useState(USUAL_REPORT);
  const refresh = useRefresh(String(account));
  const file = useAction('carers.download', { onDone: download });
  const filter = who === 'shown' ? narrowed : carerFilterSchema.parse({ sort: narrowed.sort });

  // The dialog stays open if it has something to say about the reading.
  const save = (notes: string[]) =>
    file.mutate({ account, filter, ...options }, { onSuccess: () => notes.length === 0 && onClose() });

  return (
    <FormDialog
      title="Download carers"
      size={600}
      cancelLabel={file.isSuccess ? 'Close' : undefined}
      action={{ isPending: refresh.isPending || file.isPending, error: file.error }}
      onSubmit={() => (isFresh ? refresh.start(filter, save) : save([]))}
      onClose={onClose}
    >
      <Text size="sm">
        You can correct the file in Excel and import it as an update. Only the cells that you change are
        changed.
      </Text>
      {isNarrowed && (
        <Radio.Group aria-label="Who" value={who} onChange={setWho}>
          <Stack gap={6}>
            <Radio value="shown" label={`The ${figure(shown)} shown`} />
            <Radio value="everyone" label={`All ${figure(everyone)}`} />
          </Stack>
        </Radio.Group>
      )}
      <ReportFields value={options} onChange={setOptions} />
      {hasLogin && (
        <Checkbox
          label={`Read their full records first, which takes ${roughly((who === 'shown' ? shown : everyone) / MAX_REQUESTS_PER_SECOND)}`}
          description="Otherwise the file has only what Muster last saw."
          checked={isFresh}
          onChange={({ currentTarget }) => setFresh(currentTarget.checked)}
        />
      )}
      {file.isSuccess && <Notice tone="success">Muster has made the file.</Notice>}
      {refresh.feedback}
    </FormDialog>
  );
}

export function DownloadCarers(props: DownloadProps) {
  return (
    <DialogButton label="Download…" leftSection={<IconDownload size={14} aria-hidden />}>
      {(close) => <DownloadDialog {...props} onClose={close} />}
    </DialogButton>
  );
}
