/** Reads from an observation what can be done on the page. */

const LONGEST_LABEL = 60
const CUT = '(The rest did not fit. Use scroll or find.)'
const CONTROL_LINE = /^\s*- (\w+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*) \[ref=(\w+)\]/

export interface Control {
  ref: string
  role: string
  /** As a reply names it. The name comes first, since a small model chooses by words far better than by numbers. */
  label: string
  states: string[]
  /** Those of a native dropdown, when the page lists them all. */
  options: string[] | undefined
}

function controlOf([, role = '', name, marks = '', ref = '']: RegExpExecArray): Control {
  const states = marks.slice(2, -1).split('] [')
  const listed = states.find((state) => state.startsWith('options: '))?.slice('options: '.length)
  const words = name?.slice(1, -1) ?? states.find((state) => state.startsWith('hint: '))?.slice('hint: '.length)
  const shown = Array.from(words ?? '').slice(0, LONGEST_LABEL)
  return {
    ref,
    role,
    label: `${role}${words ? ` "${shown.join('')}"` : ''} [ref=${ref}]`,
    states,
    options: listed === undefined || /\| and \d+ more$|…/.test(listed) ? undefined : listed.split(' | '),
  }
}

export function controlsOf(page: string): Control[] {
  return page
    .split('\n')
    .map((line) => CONTROL_LINE.exec(line))
    .flatMap((found) => (found ? controlOf(found) : []))
    .filter(({ states }) => !states.includes('disabled'))
}

export const hasDialog = (page: string): boolean => /^The page is stopped until the dialog/m.test(page)

export function otherTabsOf(page: string): string[] {
  const line = /^Tabs: (.*)/m.exec(page)?.[1]?.replace(/"(?:[^"\\]|\\.)*"/g, '') ?? ''
  return line.match(/\b\d+\b(?! \(current)/g) ?? []
}

/** The whole lines that fit, from the top. */
export function cutPage(page: string, characters: number): string {
  if (page.length <= characters) return page
  return `${page.slice(0, page.lastIndexOf('\n', characters) + 1)}${CUT}`
}
