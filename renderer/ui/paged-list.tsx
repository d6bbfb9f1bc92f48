import { keepPreviousData } from '@tanstack/react-query';
import { Fragment, type ReactNode, useState } from 'react';
import type { Page } from '../../core/contract/call.ts';
import type { CallInput, CallName, CallOutput } from '../../core/contract/index.ts';
import { useCall } from '../shell/engine/calls.ts';
import { NotLoaded } from './loaded.tsx';
import { Pager, pageRange } from './pager.tsx';

/** The command line may be adding to a list, and sends no events here. */
const POLL_MS = 3000;

type PagedCall = { [Name in CallName]: CallOutput<Name> extends Page<unknown> ? Name : never }[CallName];

interface PagedListProps<Name extends PagedCall> {
  name: Name;
  input: Omit<CallInput<Name>, 'offset' | 'limit'>;
  /** Whether another process may add to it. */
  polls?: boolean;
  /** Shown in place of a list with no rows. */
  empty: ReactNode;
  children(page: CallOutput<Name>): ReactNode;
}

/** A list that the engine gives a page at a time. Another `input` starts again at the first page. */
export function PagedList<Name extends PagedCall>({
  name,
  input,
  polls,
  empty,
  children,
}: PagedListProps<Name>) {
  const subject = JSON.stringify(input);
  const [chosen, choose] = useState({ subject, page: 1 });
  const page = chosen.subject === subject ? chosen.page : 1;
  const query = useCall(name, { ...input, ...pageRange(page) } as CallInput<Name>, {
    placeholderData: keepPreviousData,
    refetchInterval: polls && POLL_MS,
  });
  if (!query.isSuccess) return <NotLoaded query={query} />;
  const { rows, total } = query.data as Page<unknown>;
  // Removing the only row of the last page leaves that page empty.
  if (page > 1 && rows.length === 0 && !query.isPlaceholderData) choose({ subject, page: page - 1 });
  if (total === 0) return empty;
  return (
    <>
      <Fragment key={page}>{children(query.data)}</Fragment>
      <Pager page={page} total={total} onChange={(next) => choose({ subject, page: next })} />
    </>
  );
}
