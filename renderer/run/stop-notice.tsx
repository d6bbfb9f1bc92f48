import { Button } from '@mantine/core';
import type { Run, Stop, StopCode } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { Notice } from '../feedback/notice.tsx';
import { useGo } from '../navigation/place.ts';
import { useCarryOn } from './use-carry-on.tsx';

const CURED_IN_SETTINGS: StopCode[] = ['unprovedRoute', 'wrongRoute', 'unreachable', 'sharedLogin'];
const CHOSEN: StopCode[] = ['paused', 'asked', 'limit'];

function wordingOf({ counts, connection }: Run, { code, message }: Stop) {
  const usual = { title: 'This run stopped before the end', message, button: 'Carry on' };
  const written = counts.created + counts.updated;
  if (code === 'paused') return { ...usual, title: 'Paused' };
  if (code === 'asked') return { ...usual, title: 'Stopped' };
  if (code === 'unprovedRoute')
    return { title: 'Muster needs your decision', message, button: 'Go ahead, checking each update' };
  if (code !== 'limit' || written === 0) return usual;
  const where = connection.practice ? 'Check what went in' : 'Open OneTouch and look at what went in';
  return {
    title: `${counted(written, 'carer')} sent as a trial`,
    message: `${where}. If all is well, send the other ${counted(counts.notSent, 'row')}. If not, undo.`,
    button: 'Send the rest',
  };
}

export function StopNotice({ run, stop }: { run: Run; stop: Stop }) {
  const go = useGo();
  const { login, start, isPending, feedback } = useCarryOn(run, {
    trustUpdateRoute: stop.code === 'unprovedRoute',
  });
  const { title, message, button } = wordingOf(run, stop);

  const actions = (
    <>
      {login && CURED_IN_SETTINGS.includes(stop.code) && (
        <Button size="xs" variant="default" onClick={() => go({ screen: 'connections', edit: login.id })}>
          Check the connection’s settings
        </Button>
      )}
      {stop.code === 'limit' && (
        <Button size="xs" variant="default" onClick={() => go({ screen: 'undo', id: run.id })}>
          Undo these…
        </Button>
      )}
      <Button size="xs" loading={isPending} onClick={start}>
        {button}
      </Button>
    </>
  );
  return (
    <>
      <Notice tone={CHOSEN.includes(stop.code) ? 'info' : 'warning'} title={title} actions={actions}>
        {message}
      </Notice>
      {feedback}
    </>
  );
}
