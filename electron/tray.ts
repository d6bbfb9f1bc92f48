import { app, Menu, nativeImage, Tray } from 'electron';
import type { Client } from '../core/contract/index.ts';
import { type Job, runsBySchedule } from '../core/contract/jobs.ts';
import { ICON_FILE } from '../core/system/installation.ts';
import type { MainWindow } from './main-window.ts';
import { setStartsAtLogin, startsAtLogin } from './start-at-login.ts';

const ICON_SIZE = process.platform === 'darwin' ? 18 : 32;
const WHEN: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
};

/** Muster's place in the tray, which it has while any job has a schedule. */
export class ScheduleTray {
  readonly #engine: Client;
  readonly #window: MainWindow;
  #tray: Tray | undefined;

  constructor(engine: Client, window: MainWindow) {
    this.#engine = engine;
    this.#window = window;
    engine.subscribe((event) => event.type === 'job' && this.refresh());
    window.on('opened', () => this.refresh());
  }

  get isShown(): boolean {
    return this.#tray !== undefined;
  }

  async refresh(): Promise<void> {
    const jobs = await this.#engine.call('jobs.list', {});
    if (!jobs.ok) return;
    const scheduled = jobs.value.filter(runsBySchedule);
    if (scheduled.length > 0) {
      this.#tray ??= this.#create();
    } else if (this.#window.current) {
      // With no window it stays, as the only way back to Muster.
      this.#tray?.destroy();
      this.#tray = undefined;
    }
    this.#tray?.setContextMenu(this.#menuOf(scheduled));
  }

  #create(): Tray {
    const tray = new Tray(
      nativeImage.createFromPath(ICON_FILE).resize({ width: ICON_SIZE, quality: 'best' }),
    );
    tray.setToolTip('Muster');
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') tray.on('click', () => this.#window.show());
    return tray;
  }

  #menuOf(jobs: Job[]): Menu {
    return Menu.buildFromTemplate([
      { label: 'Open Muster', click: () => this.#window.show() },
      { type: 'separator' },
      ...jobs.map((job) => ({
        // A lone & would mark a shortcut key.
        label: `${job.name.replaceAll('&', '&&')}: ${nextTimeOf(job)}`,
        click: () => this.#window.show({ type: 'show', jobId: job.id, runId: null }),
      })),
      { type: 'separator' },
      {
        label: 'Start with the computer',
        type: 'checkbox',
        checked: startsAtLogin(),
        // From a checkout, it would start Electron with no app.
        enabled: app.isPackaged,
        click: ({ checked }) => setStartsAtLogin(checked),
      },
      { label: 'Quit', click: () => app.quit() },
    ]);
  }
}

function nextTimeOf({ lastRun, nextRunAt, isPaused }: Job): string {
  if (lastRun?.status === 'running') return 'running now';
  if (isPaused) return 'paused';
  return nextRunAt ? new Date(nextRunAt).toLocaleString('en-GB', WHEN) : 'not due';
}
