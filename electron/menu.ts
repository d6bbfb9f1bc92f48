import { app, Menu, type MenuItemConstructorOptions } from 'electron';

export function installMenu(): void {
  const onMac = process.platform === 'darwin';
  const forDevelopers: MenuItemConstructorOptions[] = app.isPackaged
    ? []
    : [{ type: 'separator' }, { role: 'reload' }, { role: 'toggleDevTools' }];

  const everywhere: MenuItemConstructorOptions[] = [
    { role: 'fileMenu' },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
        ...forDevelopers,
      ],
    },
  ];

  app.setAboutPanelOptions({ applicationName: app.getName(), applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      onMac
        ? [{ role: 'appMenu' }, ...everywhere, { role: 'windowMenu' }]
        : [...everywhere, { label: '&Help', submenu: [{ role: 'about' }] }],
    ),
  );
}
