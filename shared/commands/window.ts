import type { Route } from '../model/route.ts'

export interface WindowCommand {
  menu: 'File' | 'Go' | 'Run' | 'View' | 'Help'
  label: string
  /** As Electron writes an accelerator: `CmdOrCtrl+`, then `Shift+`, then the key. */
  keys?: string
  /** The screen that it opens. */
  route?: Route
  /** Other words by which the palette finds it. */
  synonyms?: string
  /** The command has a separator above it in its menu. */
  startsGroup?: true
}

/**
 * All that the native menu, the palette, the shortcuts and their list offer. A command opens its `route`, and presses
 * its `<Button command>` there, if it has either. Otherwise renderer/screens/frame/commands/perform.ts has a handler for it.
 */
const TABLE = {
  newRun: { menu: 'File', label: 'New run', keys: 'CmdOrCtrl+N', route: { screen: 'new-run' } },
  record: { menu: 'File', label: 'Record a routine…' },
  settings: {
    menu: 'File',
    label: 'Settings',
    keys: 'CmdOrCtrl+,',
    route: { screen: 'settings' },
    synonyms: 'preferences model key workers MCP restore',
    startsGroup: true,
  },
  backUp: { menu: 'File', label: 'Back up…', route: { screen: 'settings' }, synonyms: 'backup' },

  palette: { menu: 'Go', label: 'Command palette…', keys: 'CmdOrCtrl+K' },
  needsYou: { menu: 'Go', label: 'Next run that needs you', keys: 'CmdOrCtrl+J', startsGroup: true },
  history: {
    menu: 'Go',
    label: 'History',
    keys: 'CmdOrCtrl+Shift+Y',
    route: { screen: 'history' },
    synonyms: 'downloads',
  },
  routines: {
    menu: 'Go',
    label: 'Routines',
    keys: 'CmdOrCtrl+Shift+R',
    route: { screen: 'routines' },
    synonyms: 'batches',
  },
  unattended: {
    menu: 'Go',
    label: 'Unattended',
    keys: 'CmdOrCtrl+Shift+T',
    route: { screen: 'unattended' },
    synonyms: 'schedules triggers automatic folder watch',
  },
  vault: {
    menu: 'Go',
    label: 'Accounts',
    keys: 'CmdOrCtrl+Shift+K',
    route: { screen: 'vault' },
    synonyms: 'vault passwords credentials logins',
  },
  back: { menu: 'Go', label: 'Previous screen', keys: 'CmdOrCtrl+[', startsGroup: true },
  forward: { menu: 'Go', label: 'Next screen', keys: 'CmdOrCtrl+]' },
  nextPane: { menu: 'Go', label: 'Next pane', keys: 'F6', startsGroup: true },
  previousPane: { menu: 'Go', label: 'Previous pane', keys: 'Shift+F6' },

  takeControl: { menu: 'Run', label: 'Take control', keys: 'CmdOrCtrl+Shift+D' },
  teach: { menu: 'Run', label: 'Take control and teach' },
  handBack: { menu: 'Run', label: 'Hand back', keys: 'CmdOrCtrl+Shift+H' },
  realWindow: { menu: 'Run', label: 'Use a real window' },
  pause: { menu: 'Run', label: 'Pause or resume', keys: 'CmdOrCtrl+Shift+P', startsGroup: true },
  // Stopping cannot be undone, so it has no shortcut that could be pressed by mistake.
  stop: { menu: 'Run', label: 'Stop the run' },
  readValue: { menu: 'Run', label: 'Point at a value to read', keys: 'CmdOrCtrl+Shift+E', synonyms: 'extract' },
  readList: { menu: 'Run', label: 'Point at a list to read', keys: 'CmdOrCtrl+Shift+L', synonyms: 'extract table' },
  finishRecording: { menu: 'Run', label: 'Finish recording' },
  saveRun: { menu: 'Run', label: 'Save as routine…', keys: 'CmdOrCtrl+Shift+S', startsGroup: true },
  exportRun: { menu: 'Run', label: 'Export as a report…' },
  runRoutine: { menu: 'Run', label: 'Run this routine…' },
  rehearseRoutine: { menu: 'Run', label: 'Rehearse this routine…', synonyms: 'dry run preview' },

  enlarge: { menu: 'View', label: 'Enlarge or shrink the page', keys: 'CmdOrCtrl+Shift+F' },
  lightTheme: { menu: 'View', label: 'Light theme', startsGroup: true },
  darkTheme: { menu: 'View', label: 'Dark theme' },
  systemTheme: { menu: 'View', label: 'System theme' },

  shortcuts: { menu: 'Help', label: 'Keyboard shortcuts', keys: 'CmdOrCtrl+/' },
  tour: { menu: 'Help', label: 'Take the tour' },
  doctor: { menu: 'Help', label: 'Check everything', route: { screen: 'settings' }, synonyms: 'doctor bug' },
} satisfies Record<string, WindowCommand>

export type WindowCommandId = keyof typeof TABLE

export const WINDOW_COMMANDS: Record<WindowCommandId, WindowCommand> = TABLE
export const WINDOW_COMMAND_IDS = Object.keys(TABLE) as WindowCommandId[]
