import { Button } from '@mantine/core';
import type { GoneColumn } from '../../../../core/contract/imports.ts';
import { listed } from '../../../../core/contract/words.ts';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';
import { replacing } from './column-uses.ts';

function describeGone({ heading, successor }: GoneColumn): string {
  return `The column “${heading}” has gone.${successor ? ` “${successor}” may have taken its place.` : ''}`;
}

/** How the columns differ from those of the job's last file. */
export function ColumnNews({ draft, choose }: StepProps) {
  if (!draft.job) return null;
  const { name, gone, mended, newColumns, doubt } = draft.job;
  const successors = gone.flatMap(({ successor }) => (successor ? `“${successor}”` : []));
  const lacking =
    mended?.mapping.filter(({ field }) => !draft.mapping.some((one) => one.field === field)) ?? [];
  const canMend =
    mended &&
    (lacking.length > 0 ||
      (draft.leavingColumn === null && mended.leavingColumn !== null) ||
      draft.conditions.some(({ heading }) => gone.some((one) => one.heading === heading && one.successor)));
  const news = [
    ...gone.map(describeGone),
    ...newColumns
      .filter((heading) => !gone.some(({ successor }) => successor === heading))
      .map((heading) => `The column “${heading}” is new: check what it is used for.`),
    ...(doubt ? [doubt] : []),
  ];
  if (news.length === 0) return null;
  const mend = canMend && (
    <Button size="xs" onClick={() => choose({ ...mended, mapping: replacing(draft.mapping, lacking) })}>
      Use {listed(successors)}
    </Button>
  );
  return (
    <Notice tone="warning" title={`This file differs from the last one of “${name}”`} actions={mend}>
      {news.join(' ')}
    </Notice>
  );
}
