import { EventEmitter } from 'node:events';
import type { BrowserWindowConstructorOptions, Rectangle } from 'electron';

export type Handler = (...args: unknown[]) => unknown;

/** Emits an event that can be prevented, and says whether it was. */
export function isPrevented(emitter: EventEmitter, name: string, details = {}, ...args: unknown[]): boolean {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

/** How a window tells the rest of the stand-in what has happened to it. */
interface Owner {
  opened(window: StandInWindow): void;
  loaded(): void;
  sent(channel: string, message: unknown): void;
  closed(window: StandInWindow): void;
}

class WebContents extends EventEmitter {
  url = '';
  windowOpenHandler?: Handler;
  send: Owner['sent'] = () => {};
  getURL = () => this.url;
  isDestroyed = () => false;
  setWindowOpenHandler(handler: Handler) {
    this.windowOpenHandler = handler;
  }
}

export class StandInWindow extends EventEmitter {
  readonly options: BrowserWindowConstructorOptions;
  readonly webContents = new WebContents();
  readonly #owner: Owner;
  #isDestroyed = false;
  bounds: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
  state: 'normal' | 'maximised' | 'minimised' = 'normal';
  visible = false;
  progress = -1;

  constructor(options: BrowserWindowConstructorOptions, owner: Owner) {
    super();
    this.options = options;
    this.#owner = owner;
    this.webContents.send = owner.sent;
    owner.opened(this);
  }

  getNormalBounds = () => this.bounds;
  isDestroyed = () => this.#isDestroyed;
  isMaximized = () => this.state === 'maximised';
  isMinimized = () => this.state === 'minimised';
  maximize = () => (this.state = 'maximised');
  restore = () => (this.state = 'normal');
  show = () => (this.visible = true);
  focus = () => undefined;
  setProgressBar = (fraction: number) => (this.progress = fraction);

  async loadURL(url: string) {
    this.webContents.url = url;
    this.emit('ready-to-show');
    this.#owner.loaded();
  }

  close() {
    if (!isPrevented(this, 'close')) this.destroy();
  }

  destroy() {
    this.#isDestroyed = true;
    this.emit('closed');
    this.#owner.closed(this);
  }
}

export function windowClass(owner: Owner) {
  return class extends StandInWindow {
    constructor(options: BrowserWindowConstructorOptions) {
      super(options, owner);
    }
  };
}
