import { join } from 'node:path';
import { RESOURCES_FOLDER } from '../core/system/installation.ts';

export const ICON_FILE = join(RESOURCES_FOLDER, 'icons', 'icon.png');
