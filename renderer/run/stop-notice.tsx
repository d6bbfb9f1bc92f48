import { Button } from '@mantine/core';
import type { Run, Stop, StopCode } from '../../core/contract/runs.ts';
import { AccountFailure } from '../account/account-failure.tsx';
import { SecretPrompt } from '../account/secret-prompt.tsx';
import { useAction } from '../engine/calls.ts';
import { useConnection } from '../engine/use-connection.ts';
import { Notice } from '../feedback/notice.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import { useGo } from '../navigation/place.ts';

const CURED_IN_SETTINGS: StopCode[] = ['unprovedRoute', 'wrongRoute', 'unreachable', 'sharedLogin'];

export function StopNotice({ run, stop }: { run: Run; stop: Stop }) {
  const go = useGo();
  const connection = useConnection(run.connection.id);
  const resume = useAction('runs.resume');
  const prompt = useDialog();
  const login = connection?.practice === false ? connection : undefined;
  const isQuestion = stop.code === 'unprovedRoute';
  const carryOn = () => resume.mutate({ id: run.id, trustUpdateRoute: isQuestion });

  const actions = (
    <>
      {login && CURED_IN_SETTINGS.includes(stop.code) && (
        <Button size="xs" variant="default" onClick={() => go({ screen: 'connections', edit: login.id })}>
          Check the connection’s settings
        </Button>
      )}
      <Button
        size="xs"
        loading={resume.isPending}
        onClick={login && stop.code === 'signIn' ? () => prompt.open(true) : carryOn}
      >
        {isQuestion ? 'Go ahead, checking each update' : 'Carry on'}
      </Button>
    </>
  );
  return (
    <>
      <Notice
        tone="warning"
        title={isQuestion ? 'Muster needs your decision' : 'This run stopped before the end'}
        actions={actions}
      >
        {stop.message}
      </Notice>
      {resume.error && (
        <AccountFailure error={resume.error} connectionId={run.connection.id} onRetry={carryOn} />
      )}
      {prompt.subject && login && (
        <SecretPrompt connection={login} reason={stop.message} onUnlocked={carryOn} onClose={prompt.close} />
      )}
    </>
  );
}
