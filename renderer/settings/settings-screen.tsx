import { Anchor, Button, Group, List, NumberInput, Paper, Stack, Switch, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { DAILY_BACKUPS_KEPT, MAX_RETENTION_DAYS, type Safekeeping } from '../../core/contract/safekeeping.ts';
import { counted } from '../../core/contract/words.ts';
import { useAction, useCall } from '../shell/engine/calls.ts';
import { PlainButton } from '../ui/buttons.tsx';
import { Failure } from '../ui/failure.tsx';
import { Confirm } from '../ui/form-dialog.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';
import { PathChooser } from '../ui/path-chooser.tsx';
import { Screen, ScreenBody } from '../ui/screen.tsx';
import { Hint } from '../ui/text.tsx';
import { useDialog } from '../ui/use-dialog.ts';
import { moment } from '../ui/wording/times.ts';
import { HandingOver } from './handing-over.tsx';
import { RestoreDialog } from './restore-dialog.tsx';
import { isEncrypted, SaveKeyDialog } from './save-key-dialog.tsx';

const ENCRYPTED = 'The history, unfinished imports and practice account are encrypted.';
const ENCRYPTION: Record<Safekeeping['encryption'], string> = {
  keychain: `${ENCRYPTED} The key is in this computer’s keychain.`,
  given: `${ENCRYPTED} The key is not in a keychain, so it must be given each time Muster starts.`,
  noKeychain:
    'Not encrypted: this computer has no keychain to keep a key in. Use the system’s disk encryption, or ask whoever looks after it to set up a keychain.',
  postponed:
    'Not encrypted yet. Close every Muster on this computer, and the data is encrypted when Muster next starts.',
};

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Paper component="section" aria-label={title} p="md" style={{ overflowWrap: 'anywhere' }}>
      <Stack gap="xs">
        <Title order={2} size="h3">
          {title}
        </Title>
        {children}
      </Stack>
    </Paper>
  );
}

function Encryption({ settings }: { settings: Safekeeping }) {
  const { encryption, keySavedAt, folder, setAside } = settings;
  const saving = useDialog();
  const restoring = useDialog<string>();
  return (
    <Part title="Encryption">
      <Notice tone={isEncrypted(settings) ? 'success' : 'warning'}>{ENCRYPTION[encryption]}</Notice>
      {isEncrypted(settings) && (
        <Group gap="sm" wrap="nowrap" data-folds>
          <Text size="sm" flex={1}>
            Without the keychain, only the recovery key opens the data or a backup.{' '}
            {keySavedAt ? (
              `It was saved on ${moment(keySavedAt)}.`
            ) : (
              <b>You have not saved the recovery key yet.</b>
            )}
          </Text>
          <Button variant={keySavedAt ? 'default' : 'filled'} onClick={() => saving.open(true)}>
            Save the recovery key…
          </Button>
        </Group>
      )}
      <Hint>
        Muster’s data is in {folder}. Sources’ tables and result files are never encrypted, so that other
        programs can read them.
      </Hint>
      {setAside.length > 0 && (
        <Notice tone="info" title="Older data that was set aside">
          Muster cannot erase a carer or an old bank number from these folders. Delete any that you do not
          need.
          <List size="sm">
            {setAside.map((path) => (
              <List.Item key={path}>
                {path}{' '}
                <Anchor
                  component="button"
                  size="sm"
                  aria-label={`Restore ${path}`}
                  onClick={() => restoring.open(path)}
                >
                  Restore…
                </Anchor>
              </List.Item>
            ))}
          </List>
        </Notice>
      )}
      {restoring.subject && <RestoreDialog setAside={restoring.subject} onClose={restoring.close} />}
      {saving.subject && <SaveKeyDialog onClose={saving.close} />}
    </Part>
  );
}

function Retention({ settings: { retentionDays, keepingValues, isDateInDoubt } }: { settings: Safekeeping }) {
  const [typed, setTyped] = useState<string | number>(retentionDays);
  const save = useAction('settings.save');
  const question = useDialog();
  const days = Number(typed);
  const isValid = Number.isInteger(days) && days >= 1 && days <= MAX_RETENTION_DAYS;
  const apply = () => save.mutate({ retentionDays: days }, { onSuccess: question.close });
  return (
    <Part title="Bank, NI and PPS values">
      <Text size="sm">
        Muster removes its own copy of these values {counted(retentionDays, 'day')} after a run, and from its
        record of a carer {counted(retentionDays, 'day')} after the carer is archived. Nothing changes in
        OneTouch. Muster keeps values for longer in these places:
      </Text>
      <List size="sm">
        <List.Item>
          Rows that are still to fix or decide, rows that may not have reached OneTouch, corrections that are
          still in use, a job’s “same value for everyone”, and any file that you have saved.
        </List.Item>
        {keepingValues.map((place) => (
          <List.Item key={place}>{place}</List.Item>
        ))}
      </List>
      {isDateInDoubt && (
        <Notice tone="info">
          This computer’s date has moved on by more than a month. In case it is wrong, nothing is removed
          until Muster has been opened on two more days.
        </Notice>
      )}
      <Group gap="xs" align="flex-start">
        <NumberInput
          w={170}
          label="Days to keep them"
          allowDecimal={false}
          allowNegative={false}
          error={!isValid && `From 1 to ${MAX_RETENTION_DAYS}.`}
          value={typed}
          onChange={setTyped}
        />
        <PlainButton
          mt={22}
          disabled={!isValid || days === retentionDays}
          loading={save.isPending}
          onClick={() => (days < retentionDays ? question.open(true) : apply())}
        >
          Change
        </PlainButton>
      </Group>
      {question.subject ? (
        <Confirm
          title={`Keep bank, NI and PPS values for only ${counted(days, 'day')}?`}
          submitLabel="Remove older values"
          action={save}
          onSubmit={apply}
          onClose={question.close}
        >
          Muster removes its own older copies now, so an undo can no longer put those values back. Nothing
          changes in OneTouch.
        </Confirm>
      ) : (
        <Failure error={save.error} />
      )}
    </Part>
  );
}

function Backups({ settings }: { settings: Safekeeping }) {
  const { backupFolder, backsUpDaily, lastBackup, lastGoodBackup } = settings;
  const [chosen, setChosen] = useState(backupFolder ?? '');
  const save = useAction('settings.save');
  const backUp = useAction('settings.backUp');
  const restoring = useDialog();
  return (
    <Part title="Backups">
      <Text size="sm">
        A backup is one encrypted file with everything but passwords and keys. To move to a new computer, you
        need a backup and the recovery key.
      </Text>
      {isEncrypted(settings) ? (
        <>
          <PathChooser kind="folder" label="Folder for backups" value={chosen} onChange={setChosen} />
          {backsUpDaily && chosen !== '' && chosen !== backupFolder && (
            <Button
              w="fit-content"
              size="xs"
              onClick={() => save.mutate({ backupFolder: chosen, backsUpDaily })}
            >
              Use this folder for daily backups
            </Button>
          )}
          <Switch
            label={`Back up each day that Muster is open, and keep the last ${DAILY_BACKUPS_KEPT}`}
            disabled={save.isPending || (chosen === '' && !backsUpDaily)}
            checked={backsUpDaily}
            onChange={({ currentTarget: { checked } }) =>
              save.mutate({ backsUpDaily: checked, backupFolder: chosen || undefined })
            }
          />
        </>
      ) : (
        <Notice tone="info">Muster can make backups only once its data is encrypted.</Notice>
      )}
      <Failure error={save.error ?? backUp.error} />
      {lastBackup && (
        <Notice tone={lastBackup.problem ? 'error' : 'success'}>
          {lastBackup.problem
            ? `The backup on ${moment(lastBackup.at)} was not made. ${lastBackup.problem}`
            : `Last backed up on ${moment(lastBackup.at)}, to ${lastBackup.path}`}
          {lastBackup.problem &&
            lastGoodBackup &&
            ` The last good one was made on ${moment(lastGoodBackup.at)}.`}
        </Notice>
      )}
      <Group gap="xs">
        <Button
          variant="light"
          disabled={chosen === '' || !isEncrypted(settings)}
          loading={save.isPending || backUp.isPending}
          onClick={() => save.mutate({ backupFolder: chosen }, { onSuccess: () => backUp.mutate({}) })}
        >
          Back up now
        </Button>
        <PlainButton onClick={() => restoring.open(true)}>Restore a backup…</PlainButton>
      </Group>
      {restoring.subject && <RestoreDialog onClose={restoring.close} />}
    </Part>
  );
}

export function SettingsScreen() {
  const query = useCall('settings.get', {});
  return (
    <Screen title="Settings">
      <ScreenBody>
        <Loaded query={query}>
          {(settings) => (
            <Stack gap="sm" maw={900}>
              <Encryption settings={settings} />
              <Retention settings={settings} />
              <Backups settings={settings} />
              <Part title="Going on holiday">
                <HandingOver />
              </Part>
            </Stack>
          )}
        </Loaded>
      </ScreenBody>
    </Screen>
  );
}
