import { Button, Checkbox, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Erasure, HistoryCarer } from '../../core/contract/history.ts';
import type { Run } from '../../core/contract/runs.ts';
import { useAction } from '../shell/engine/calls.ts';
import { type Erased, useGo } from '../shell/place.ts';
import { Confirm } from '../ui/form-dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { Lines } from '../ui/text.tsx';
import { useDialog } from '../ui/use-dialog.ts';

interface EraseProps {
  /** As it reads in the middle of a sentence. */
  what: string;
  action: { isPending: boolean; error: Error | null };
  onErase(callbacks: { onSuccess(erasure: Erasure): void }): void;
  onErased(erased: Erased): void;
  /** The carer is removed from the practice OneTouch too. */
  leavesPractice?: boolean;
  label?: string;
  children: ReactNode;
}

function Erase({ what, action, onErase, onErased, leavesPractice, label = 'Erase…', children }: EraseProps) {
  const dialog = useDialog();
  const onSuccess = (erasure: Erasure) => onErased({ ...erasure, what, leftPractice: leavesPractice });
  return (
    <>
      <Button variant="subtle" color="red" c="var(--mantine-color-error)" onClick={() => dialog.open(true)}>
        {label}
      </Button>
      {dialog.subject && (
        <Confirm
          title={`Erase ${what}?`}
          submitLabel="Erase for good"
          action={action}
          onSubmit={() => onErase({ onSuccess })}
          onClose={dialog.close}
        >
          <Stack gap="sm">
            {children}
            <div>
              This cannot be undone. Afterwards, Muster lists any backups and files that still have the
              details.{' '}
              <b>
                {leavesPractice
                  ? 'The carer is removed from the practice OneTouch as well.'
                  : 'Nothing changes in OneTouch.'}
              </b>
            </div>
          </Stack>
        </Confirm>
      )}
    </>
  );
}

export function EraseRun({ run: { id, fileName, operation } }: { run: Run }) {
  const go = useGo();
  const erase = useAction('history.eraseRun');
  const [forgetCarers, setForgetCarers] = useState(false);
  return (
    <Erase
      what={`the ${operation === 'undo' ? 'undo' : 'run'} of ${fileName}`}
      onErased={(erased) => go({ screen: 'runs', erased })}
      action={erase}
      onErase={(then) => erase.mutate({ id, forgetCarers }, then)}
    >
      <div>
        The run’s rows, and the record of what it sent and replaced, are removed from this computer.
        {operation !== 'undo' &&
          ' That includes any retry or undo of the run. You will not be able to undo the run, or carry on with it.'}
      </div>
      <div>
        Unless you tick the box, Muster still remembers the carers in the run: their details, including any
        bank, NI and PPS details, and your corrections. Later imports rely on them.
      </div>
      <Checkbox
        label="Also forget the carers who are in no other run"
        checked={forgetCarers}
        onChange={(event) => setForgetCarers(event.currentTarget.checked)}
      />
    </Erase>
  );
}

export function EraseCarer({
  carer: { carer, externalId, name, accountName, isInOneTouch, isPractice },
  ...rest
}: { carer: HistoryCarer } & Pick<EraseProps, 'label' | 'onErased'>) {
  const erase = useAction('history.eraseCarer');
  return (
    <Erase
      {...rest}
      what={`Muster’s records of ${name || externalId || 'this person'} in ${accountName}`}
      leavesPractice={isInOneTouch && isPractice}
      action={erase}
      onErase={(then) => erase.mutate({ carer }, then)}
    >
      <div>
        Their rows are removed from every run and unfinished import on this computer, and changes made to them
        can no longer be undone. Muster forgets their details, their linked staff IDs, and any corrections
        that you made for them.
      </div>
      {isInOneTouch && !isPractice && (
        <div>
          Erase only somebody who has left. If a later file lists them, Muster takes its values as new, and
          sends them without asking, even a different bank account.
        </div>
      )}
    </Erase>
  );
}

/** Offers to erase somebody in another account who seems to be the carer who has just been erased. */
function AlsoIn({ carer }: { carer: Erasure['alsoIn'][number] }) {
  const [erased, setErased] = useState<Erased>();
  if (erased) return <ErasedNotice {...erased} alsoIn={[]} />;
  return (
    <Notice
      tone="warning"
      actions={<EraseCarer carer={carer} label="Erase there too…" onErased={setErased} />}
    >
      {carer.name} ({carer.externalId || 'no staff ID'}) in {carer.accountName} seems to be the same person.
      {carer.isPractice &&
        carer.isInOneTouch &&
        ' Erasing them there removes them from the practice OneTouch as well.'}
    </Notice>
  );
}

export function ErasedNotice({ what, elsewhere, alsoIn, leftPractice }: Erased) {
  return (
    <>
      <Notice tone={elsewhere.length > 0 ? 'warning' : 'success'} title={`Erased ${what}`}>
        {leftPractice ? 'They have gone from the practice OneTouch too.' : 'OneTouch is untouched.'} Your own
        spreadsheets, and any files that you saved, have not been changed.
        <Lines>{elsewhere}</Lines>
      </Notice>
      {alsoIn.map((carer) => (
        <AlsoIn key={carer.carer} carer={carer} />
      ))}
    </>
  );
}
