import { Select, type SelectProps } from '@mantine/core';
import type { AccountRef } from '../../../core/contract/directory.ts';
import type { CallOutput } from '../../../core/contract/index.ts';

export type Accounts = CallOutput<'carers.accounts'>;

interface AccountChoiceProps extends Pick<SelectProps, 'label' | 'aria-label' | 'w'> {
  accounts: Accounts;
  value: AccountRef;
  onChange(account: AccountRef): void;
}

/** Real carers matter more than practice ones. */
export function likeliestAccount(accounts: Accounts): Accounts[number] | undefined {
  return accounts.find(({ account, practice }) => !practice && typeof account === 'string') ?? accounts[0];
}

export function AccountChoice({ accounts, value, onChange, ...look }: AccountChoiceProps) {
  const labelOf = ({ account, name, practice }: Accounts[number]) =>
    typeof account === 'number' ? `${name} (login removed)` : practice ? 'Practice account' : `LIVE: ${name}`;
  return (
    <Select
      size="xs"
      {...look}
      data={accounts.map((one) => ({ value: String(one.account), label: labelOf(one) }))}
      value={String(value)}
      onChange={(picked) =>
        onChange(accounts.find(({ account }) => String(account) === picked)?.account ?? value)
      }
    />
  );
}
