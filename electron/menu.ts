import { app, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
import type { Client } from '../core/contract/index.ts';
import { ICON_FILE } from '../core/system/installation.ts';
import { saveDiagnostics } from './dialogs.ts';
import { showManual } from './manual/manual-window.ts';

type Items = MenuItemConstructorOptions[];

export function installMenu(engine: Client): void {
  const onMac = process.platform === 'darwin';
  const onlyIf = (isWanted: boolean, items: Items) => (isWanted ? items : []);

  const view: Items = [
    { role: 'zoomIn' },
    // The role's own shortcut is +, which needs Shift.
    { role: 'zoomIn', accelerator: 'CommandOrControl+=', visible: false },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { type: 'separator' },
    { role: 'togglefullscreen' },
    ...onlyIf(!app.isPackaged, [{ type: 'separator' }, { role: 'reload' }, { role: 'toggleDevTools' }]),
  ];
  const help: Items = [
    { id: 'manual', label: 'Muster manual', accelerator: 'F1', click: showManual },
    { label: 'Save diagnostics…', click: () => saveDiagnostics(engine) },
    ...onlyIf(!onMac, [{ type: 'separator' }, { role: 'about', label: 'About Muster' }]),
  ];

  app.setAboutPanelOptions({
    applicationName: app.getName(),
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence. Not made or endorsed by OneTouch Health.',
    iconPath: ICON_FILE,
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...onlyIf(onMac, [{ role: 'appMenu' }]),
      { role: 'fileMenu' },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      ...onlyIf(onMac, [{ role: 'windowMenu' }]),
      { role: 'help', label: '&Help', submenu: help },
    ]),
  );
  app.on('web-contents-created', (_event, contents) => offerEditing(contents));
}

/** Electron shows nothing on a right click unless it is given a menu. */
function offerEditing(contents: WebContents): void {
  contents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    Menu.buildFromTemplate([
      { role: 'cut', enabled: editFlags.canCut },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', enabled: editFlags.canPaste },
    ]).popup();
  });
}
