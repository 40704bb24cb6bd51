import { join } from 'node:path'

/** This code runs from `out/main`, in a checkout and in a packaged app alike. */
const root = join(__dirname, '..', '..')

export const MANIFEST_FILE = join(root, 'package.json')
export const RESOURCES_FOLDER = join(root, 'resources')
export const RENDERER_FOLDER = join(root, 'out', 'renderer')
export const CLI_FILE = join(root, 'out', 'main', 'cli.cjs')
export const PRELOAD_FILE = join(root, 'out', 'preload', 'preload.cjs')
export const SCRIPT_PROCESS_FILE = join(root, 'out', 'main', 'script-process.cjs')
export const PDF_PROCESS_FILE = join(root, 'out', 'main', 'pdf-process.cjs')
export const MODEL_PROCESS_FILE = join(root, 'out', 'main', 'model-process.cjs')
export const ICON_FILE = join(RESOURCES_FOLDER, 'icon.png')
/** macOS colours an icon to suit its menu bar when the name ends in Template. */
export const TRAY_ICON_FILE = join(RESOURCES_FOLDER, process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png')
