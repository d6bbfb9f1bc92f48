import assert from 'node:assert';
import { EventEmitter, once } from 'node:events';
import type { BrowserWindowConstructorOptions, CustomScheme, MessageBoxOptions, Rectangle } from 'electron';

const SCREEN = { workArea: { x: 0, y: 0, width: 1920, height: 1080 } };

export interface Computer {
  documentsFolder: string;
  /** What the system answers when asked for a proxy. */
  proxy: string;
  alreadyRunning: boolean;
}

type Handler = (...args: unknown[]) => unknown;

/** Emits an event that can be prevented, and says whether it was. */
export function isPrevented(emitter: EventEmitter, name: string, details = {}, ...args: unknown[]): boolean {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...args);
  return prevented;
}

/**
 * As much of the `electron` module as Muster uses, keeping Electron's documented rules about what must come
 * before and after `ready`. It shows that the parts are wired together, not that Electron accepts them.
 */
export function standInElectron(computer: Computer) {
  const life = new EventEmitter();
  const exited = once(life, 'exit').then(([status]): number => status);
  const started = Promise.race([once(life, 'loaded'), exited]);
  const seen = {
    paths: new Map([['documents', computer.documentsFolder]]),
    schemes: [] as CustomScheme[],
    protocols: new Map<string, (request: { url: string }) => Promise<Response>>(),
    handlers: new Map<string, Handler>(),
    windows: [] as BrowserWindow[],
    errorBoxes: [] as string[],
    /** Each stays open until one of its buttons is pressed. */
    questions: [] as (MessageBoxOptions & { press(button: string): void })[],
    powerBlockers: new Map<number, string>(),
    exposed: new Map<string, unknown>(),
    permissionHandlers: {} as { request?: Handler; check?: Handler },
  };

  let ready = false;
  function onceReady<T>(value: T): T {
    assert(ready, 'Electron allows this only once the app is ready.');
    return value;
  }

  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    getName: () => 'Muster',
    getVersion: () => '1.0.0',
    getPath: (name: string) => seen.paths.get(name),
    setPath(name: string, path: string) {
      assert(!ready, 'Chromium has already opened its profile.');
      seen.paths.set(name, path);
    },
    setAboutPanelOptions: () => undefined,
    requestSingleInstanceLock: () => !computer.alreadyRunning,
    whenReady: () => new Promise((resolve) => setImmediate(resolve)).then(() => (ready = true)),
    quit() {
      if (!seen.windows.every((window) => window.tryToClose())) return;
      if (!isPrevented(app, 'will-quit')) app.exit(0);
    },
    exit: (status: number) => life.emit('exit', status),
  });

  const ipcRenderer = Object.assign(new EventEmitter(), {
    async invoke(channel: string, ...args: unknown[]) {
      const senderFrame = { parent: null, url: seen.windows[0]?.webContents.getURL() };
      return structuredClone(await seen.handlers.get(channel)?.({ senderFrame }, ...structuredClone(args)));
    },
  });

  class WebContents extends EventEmitter {
    url = '';
    windowOpenHandler?: Handler;
    getURL = () => this.url;
    isDestroyed = () => false;
    send = (channel: string, message: unknown) => ipcRenderer.emit(channel, {}, structuredClone(message));
    setWindowOpenHandler(handler: Handler) {
      this.windowOpenHandler = handler;
    }
  }

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => seen.windows;
    readonly options: BrowserWindowConstructorOptions;
    readonly webContents = new WebContents();
    bounds: Rectangle = { x: 0, y: 0, width: 0, height: 0 };
    state: 'normal' | 'maximised' | 'minimised' = 'normal';
    visible = false;

    constructor(options: BrowserWindowConstructorOptions) {
      super();
      this.options = onceReady(options);
      seen.windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }

    getNormalBounds = () => this.bounds;
    isDestroyed = () => !seen.windows.includes(this);
    isMaximized = () => this.state === 'maximised';
    isMinimized = () => this.state === 'minimised';
    maximize = () => (this.state = 'maximised');
    restore = () => (this.state = 'normal');
    show = () => (this.visible = true);
    focus = () => undefined;

    async loadURL(url: string) {
      this.webContents.url = url;
      this.emit('ready-to-show');
      life.emit('loaded');
    }

    tryToClose(): boolean {
      if (isPrevented(this, 'close')) return false;
      seen.windows = [];
      return true;
    }

    close() {
      if (this.tryToClose()) app.emit('window-all-closed');
    }

    destroy() {
      seen.windows = [];
      app.emit('window-all-closed');
    }
  }

  const defaultSession = Object.assign(new EventEmitter(), {
    resolveProxy: async () => computer.proxy,
    setPermissionRequestHandler: (handler: Handler) => (seen.permissionHandlers.request = handler),
    setPermissionCheckHandler: (handler: Handler) => (seen.permissionHandlers.check = handler),
  });

  let nextBlocker = 0;
  const main = {
    app,
    BrowserWindow,
    Menu: { buildFromTemplate: (template: unknown) => template, setApplicationMenu: () => undefined },
    dialog: {
      showErrorBox: (title: string, content: string) => seen.errorBoxes.push(`${title}: ${content}`),
      showMessageBox: (_parent: BrowserWindow, options: MessageBoxOptions) =>
        new Promise((resolve) => {
          const press = (button: string) => resolve({ response: options.buttons?.indexOf(button) });
          seen.questions.push({ ...options, press });
        }),
    },
    powerSaveBlocker: {
      start(type: string) {
        seen.powerBlockers.set(nextBlocker, type);
        return nextBlocker++;
      },
      stop: (id: number) => seen.powerBlockers.delete(id),
    },
    ipcMain: Object.assign(new EventEmitter(), {
      handle: (channel: string, handler: Handler) => seen.handlers.set(channel, handler),
    }),
    protocol: {
      registerSchemesAsPrivileged(schemes: CustomScheme[]) {
        assert(!ready, 'Electron allows this only before the app is ready.');
        seen.schemes = schemes;
      },
      handle: (scheme: string, handler: () => Promise<Response>) =>
        seen.protocols.set(scheme, onceReady(handler)),
    },
    screen: {
      getPrimaryDisplay: () => onceReady({ ...SCREEN, workAreaSize: SCREEN.workArea }),
      getDisplayMatching: () => onceReady(SCREEN),
    },
    session: {
      get defaultSession() {
        return onceReady(defaultSession);
      },
    },
  };

  const preload = {
    ipcRenderer,
    contextBridge: { exposeInMainWorld: (name: string, api: unknown) => seen.exposed.set(name, api) },
  };

  return { main, preload, seen, started, exited };
}
