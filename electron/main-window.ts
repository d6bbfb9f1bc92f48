import { EventEmitter } from 'node:events';
import type { BrowserWindow } from 'electron';
import type { EngineEvent } from '../core/contract/index.ts';
import { EVENT_CHANNEL } from './channels.ts';
import { bringForward, openWindow } from './window.ts';

/** The app's one window, which comes and goes while Muster stays in the tray. */
export class MainWindow extends EventEmitter<{ opened: [BrowserWindow] }> {
  #window: BrowserWindow | undefined;
  #isListening = false;
  #waiting: EngineEvent | undefined;

  get current(): BrowserWindow | undefined {
    return this.#window?.isDestroyed() ? undefined : this.#window;
  }

  /** Opens the window or brings it forward, and gives its page the event once it can hear. */
  show(event?: EngineEvent): void {
    if (this.current) {
      bringForward(this.current);
    } else {
      this.#isListening = false;
      this.#waiting = undefined;
      this.#window = openWindow();
      this.emit('opened', this.#window);
    }
    if (!event) return;
    if (this.#isListening) this.send(event);
    else this.#waiting = event;
  }

  /** A page has loaded some time before React has drawn it and subscribed. Its first call shows that it has. */
  heardFromPage(): void {
    this.#isListening = true;
    if (this.#waiting) this.send(this.#waiting);
    this.#waiting = undefined;
  }

  send(event: EngineEvent): void {
    const page = this.current?.webContents;
    if (page && !page.isDestroyed()) page.send(EVENT_CHANNEL, event);
  }
}
