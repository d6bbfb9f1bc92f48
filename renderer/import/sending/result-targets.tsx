import type { DeliveryTarget } from '../../../core/contract/destinations.ts';
import { DeliveryTargetField } from '../../connections/destinations/delivery-target-field.tsx';

/** The names end as Muster's own result files do, which a job that reads the same folder knows to pass over. */
const FILES = [
  {
    option: 'writtenFile',
    label: 'Where to save the rows that went in',
    path: '{date}/{file} {run} written.csv',
  },
  { option: 'failedFile', label: 'Where to save the failed rows', path: '{date}/{file} {run} failed.csv' },
] as const;

type Option = (typeof FILES)[number]['option'];
type Places = { [Name in Option]?: DeliveryTarget | 'folder' | { granted: string } };

function targetOf(place: Places[Option]): DeliveryTarget | undefined {
  return typeof place === 'object' && 'destinationId' in place ? place : undefined;
}

export function targetsBlocker(places: Places): string | undefined {
  const isUnnamed = FILES.some(({ option }) => targetOf(places[option])?.path.trim() === '');
  return isUnnamed ? 'Give each result file a path.' : undefined;
}

interface ResultTargetsProps {
  places: Places;
  onChange(changes: { [Name in Option]?: DeliveryTarget }): void;
}

export function ResultTargets({ places, onChange }: ResultTargetsProps) {
  return FILES.map(({ option, label, path }) => (
    <DeliveryTargetField
      key={option}
      label={label}
      defaultPath={path}
      value={targetOf(places[option])}
      onChange={(target) => onChange({ [option]: target })}
    />
  ));
}
