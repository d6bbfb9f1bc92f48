import { join } from 'node:path';
import type { Clock } from '../system/clock.ts';
import type { DataKey } from '../system/data-key.ts';

export type PracticeServers = ReturnType<typeof practiceServers>;

/** An engine's practice servers. Each is loaded and started when it is first wanted. */
export function practiceServers(home: string, key: DataKey | null, clock: Clock) {
  const file = (name: string) => ({ path: join(home, name), key });
  async function startOneTouch() {
    const { PRACTICE_DATABASE, startPracticeOneTouch } = await import('./onetouch/server.ts');
    return startPracticeOneTouch({ database: file(PRACTICE_DATABASE), clock });
  }
  async function startHr() {
    const { PRACTICE_HR_DATABASE, startPracticeHr } = await import('./hr/server.ts');
    return startPracticeHr(file(PRACTICE_HR_DATABASE), clock);
  }
  let oneTouch: ReturnType<typeof startOneTouch> | undefined;
  let hr: ReturnType<typeof startHr> | undefined;
  return {
    oneTouch: () => (oneTouch ??= startOneTouch()),
    hr: () => (hr ??= startHr()),
    async removeCarer(oneTouchId: string): Promise<void> {
      (await this.oneTouch()).carers.remove(Number(oneTouchId));
    },
    async close(): Promise<void> {
      await Promise.allSettled([oneTouch, hr].map(async (starting) => (await starting)?.close()));
    },
  };
}
