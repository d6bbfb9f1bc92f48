import { Button } from '@mantine/core';
import type { Run, StopCode } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { AcceptList } from '../../connections/account/accept-list.tsx';
import { GoButton } from '../../ui/buttons.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useCarryOn } from './use-carry-on.tsx';
import { WholeRecords } from './whole-records.tsx';

type Code = StopCode | undefined;

const CURED_IN_SETTINGS: Code[] = [
  'unprovedRoute',
  'wrongRoute',
  'refused',
  'blanksFields',
  'unreachable',
  'sharedLogin',
  'otherAccount',
];
const CHOSEN: Code[] = ['paused', 'asked', 'limit'];
/** How a run can end when its real trouble was that OneTouch did not take a row. */
const AFTER_OUTAGE: Code[] = [undefined, 'maxErrors', 'unavailable'];

const TITLES: { [Name in StopCode]?: string } = {
  paused: 'Paused',
  asked: 'Stopped',
  unprovedRoute: 'Muster needs your decision',
  refused: 'OneTouch refused to make a change',
  notAsSent: 'OneTouch did not do what it was asked',
  blanksFields: 'Updating carers here can lose their details',
  maxChanges: 'More changes than its job allows',
  otherAccount: 'This login now leads to another account',
  fewerCarers: 'Most carers are missing from OneTouch’s list',
};
const BUTTONS: { [Name in StopCode]?: string } = {
  unprovedRoute: 'Go ahead, checking each update',
  maxChanges: 'Go ahead with them all',
  blanksFields: 'Try again',
  fewerCarers: 'Try again',
};

function wordingOf({ counts, failures: { toRetry }, connection, stop }: Run) {
  const written = counts.created + counts.updated;
  if (toRetry > 0 && AFTER_OUTAGE.includes(stop?.code)) {
    const rest = counts.notSent > 0 ? `, then sends the other ${counted(counts.notSent, 'row')}` : '';
    return {
      title: 'OneTouch was down',
      message: `${counted(toRetry, 'row')} may not have gone in. Press Carry on, and Muster checks and tries again${rest}.`,
      button: 'Carry on',
    };
  }
  if (stop?.code === 'limit' && written > 0) {
    const where = connection.practice ? 'Check what went in' : 'Open OneTouch and look at what went in';
    return {
      title: `${counted(written, 'carer')} sent as a trial`,
      message: `${where}. If all is well, send the other ${counted(counts.notSent, 'row')}. If not, undo.`,
      button: 'Send the rest',
    };
  }
  return {
    title: (stop && TITLES[stop.code]) ?? 'This run stopped before the end',
    message: stop?.message,
    button: (stop && BUTTONS[stop.code]) ?? 'Carry on',
  };
}

/** Why a run has rows still to send or to try again, and the way to carry on. */
export function StopNotice({ run }: { run: Run }) {
  const code = run.stop?.code;
  const { login, start, isPending, feedback } = useCarryOn(run, {
    trustUpdateRoute: code === 'unprovedRoute',
  });
  const anyway = useCarryOn(run, { wholeRecords: true });
  const { title, message, button } = wordingOf(run);

  const actions = run.canCarryOn && (
    <>
      {login && CURED_IN_SETTINGS.includes(code) && (
        <GoButton to={{ screen: 'connections', edit: login.id }}>Check the login’s settings</GoButton>
      )}
      {code === 'limit' && <GoButton to={{ screen: 'undo', id: run.id }}>Undo these…</GoButton>}
      {code === 'blanksFields' && (
        <WholeRecords account={run.connection.name} isPending={anyway.isPending} onConfirm={anyway.start} />
      )}
      {code === 'fewerCarers' && <AcceptList connectionId={run.connection.id} onAccepted={start} />}
      <Button size="xs" loading={isPending} onClick={start}>
        {button}
      </Button>
    </>
  );
  return (
    <>
      <Notice tone={CHOSEN.includes(code) ? 'info' : 'warning'} title={title} actions={actions}>
        {message}
      </Notice>
      {feedback}
      {anyway.feedback}
    </>
  );
}
