import { join } from 'node:path';
import type { Clock } from '../system/clock.ts';
import { PRACTICE_HR_DATABASE, type PracticeHr, startPracticeHr } from './hr/server.ts';
import { PRACTICE_DATABASE, type PracticeOneTouch, startPracticeOneTouch } from './onetouch/server.ts';

/** An engine's practice servers. Each starts when it is first wanted. */
export class PracticeServers {
  readonly #home: string;
  readonly #clock: Clock;
  #oneTouch: Promise<PracticeOneTouch> | undefined;
  #hr: Promise<PracticeHr> | undefined;

  constructor(home: string, clock: Clock) {
    this.#home = home;
    this.#clock = clock;
  }

  oneTouch = (): Promise<PracticeOneTouch> => {
    this.#oneTouch ??= startPracticeOneTouch({
      database: join(this.#home, PRACTICE_DATABASE),
      clock: this.#clock,
    });
    return this.#oneTouch;
  };

  hr = (): Promise<PracticeHr> => {
    this.#hr ??= startPracticeHr(join(this.#home, PRACTICE_HR_DATABASE), this.#clock);
    return this.#hr;
  };

  async close(): Promise<void> {
    await Promise.allSettled([this.#oneTouch, this.#hr].map(async (starting) => (await starting)?.close()));
  }
}
