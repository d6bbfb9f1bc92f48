import { useEffect, useEffectEvent, useState } from 'react';
import type { Work } from '../../../core/contract/imports.ts';
import { host } from '../../host.ts';

/** The latest news of some reading or checking. No event marks its end, so use this only while waiting. */
export function useWork(isWanted: (work: Work) => boolean): Work | null {
  const [work, setWork] = useState<Work | null>(null);
  const take = useEffectEvent((latest: Work) => isWanted(latest) && setWork(latest));
  useEffect(() => host.subscribe((event) => event.type === 'work' && take(event.work)), []);
  return work;
}
