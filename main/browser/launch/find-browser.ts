import { homedir } from 'node:os'
import { join, parse } from 'node:path'
import which from 'which'
import { WheelhouseError } from '#shared/errors'

const COMMANDS = [
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chromium',
  'chromium-browser',
  // Last, since a snap has a /tmp of its own, and downloads pass through ours.
  '/snap/bin/chromium',
]

/** On macOS, what the Finder shows as a program is a folder. */
function programOf(path: string): string {
  const { name, ext } = parse(path)
  return ext === '.app' ? join(path, 'Contents', 'MacOS', name) : path
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Microsoft Edge', 'Chromium'].flatMap((name) =>
      ['/Applications', join(homedir(), 'Applications')].map((folder) => join(folder, `${name}.app`)),
    )
  }
  if (process.platform === 'win32') {
    const folders = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap((name) => process.env[name] ?? [])
    return [
      'Google/Chrome/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
      'Chromium/Application/chrome.exe',
    ].flatMap((program) => folders.map((folder) => join(folder, program)))
  }
  return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/usr/bin/chromium']
}

/** The path of the user's own Chrome, Edge or Chromium. */
export async function findBrowser(): Promise<string> {
  const chosen = process.env.CHROME_PATH
  for (const candidate of chosen ? [chosen] : [...usualPlaces(), ...COMMANDS]) {
    const path = await which(programOf(candidate), { nothrow: true })
    if (path) return path
  }
  const problem = chosen ? `CHROME_PATH is set to ${chosen}, but there is no program there.` : 'No browser was found.'
  throw new WheelhouseError(
    'unavailable',
    `${problem} Install Google Chrome (https://www.google.com/chrome), Microsoft Edge or Chromium, or set CHROME_PATH to where yours is.`,
  )
}
