import { contextBridge, type IpcRendererEvent, ipcRenderer } from 'electron';
import type { Client, EngineEvent } from '../core/contract/index.ts';
import { fail } from '../core/contract/result.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';

const client: Client = {
  call: (name, input) =>
    ipcRenderer
      .invoke(CALL_CHANNEL, name, input)
      .catch(() => fail('internal', 'Muster is not answering. Close it and open it again.')),

  subscribe(listener) {
    // Electron's own event is kept back, because it would hand the page `ipcRenderer`.
    const forward = (_ipcEvent: IpcRendererEvent, event: EngineEvent) => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => {
      ipcRenderer.off(EVENT_CHANNEL, forward);
    };
  },
};

contextBridge.exposeInMainWorld('muster', client);
