import { join } from 'node:path';
import type { Clock } from '../system/clock.ts';
import type { DataKey } from '../system/data-key.ts';
import { PRACTICE_HR_DATABASE, startPracticeHr } from './hr/server.ts';
import { PRACTICE_DATABASE, startPracticeOneTouch } from './onetouch/server.ts';

export type PracticeServers = ReturnType<typeof practiceServers>;

/** An engine's practice servers. Each starts when it is first wanted. */
export function practiceServers(home: string, key: DataKey | null, clock: Clock) {
  const file = (name: string) => ({ path: join(home, name), key });
  let oneTouch: ReturnType<typeof startPracticeOneTouch> | undefined;
  let hr: ReturnType<typeof startPracticeHr> | undefined;
  return {
    oneTouch: () => (oneTouch ??= startPracticeOneTouch({ database: file(PRACTICE_DATABASE), clock })),
    hr: () => (hr ??= startPracticeHr(file(PRACTICE_HR_DATABASE), clock)),
    async removeCarer(oneTouchId: string): Promise<void> {
      (await this.oneTouch()).carers.remove(Number(oneTouchId));
    },
    async close(): Promise<void> {
      await Promise.allSettled([oneTouch, hr].map(async (starting) => (await starting)?.close()));
    },
  };
}
