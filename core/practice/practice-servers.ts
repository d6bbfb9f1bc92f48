import { join } from 'node:path';
import type { Clock } from '../system/clock.ts';
import type { DataKey } from '../system/data-key.ts';
import type { DatabaseFile } from '../system/sqlite.ts';
import { PRACTICE_HR_DATABASE, type PracticeHr, startPracticeHr } from './hr/server.ts';
import { PRACTICE_DATABASE, type PracticeOneTouch, startPracticeOneTouch } from './onetouch/server.ts';

/** An engine's practice servers. Each starts when it is first wanted. */
export class PracticeServers {
  readonly #file: (name: string) => DatabaseFile;
  readonly #clock: Clock;
  #oneTouch: Promise<PracticeOneTouch> | undefined;
  #hr: Promise<PracticeHr> | undefined;

  constructor(home: string, key: DataKey | null, clock: Clock) {
    this.#file = (name) => ({ path: join(home, name), key });
    this.#clock = clock;
  }

  oneTouch = (): Promise<PracticeOneTouch> => {
    this.#oneTouch ??= startPracticeOneTouch({
      database: this.#file(PRACTICE_DATABASE),
      clock: this.#clock,
    });
    return this.#oneTouch;
  };

  hr = (): Promise<PracticeHr> => {
    this.#hr ??= startPracticeHr(this.#file(PRACTICE_HR_DATABASE), this.#clock);
    return this.#hr;
  };

  async removeCarer(oneTouchId: string): Promise<void> {
    (await this.oneTouch()).carers.remove(Number(oneTouchId));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#oneTouch, this.#hr].map(async (starting) => (await starting)?.close()));
  }
}
