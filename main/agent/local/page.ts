/** An observation as the embedded model is shown it, and what can be done there. */

const LONGEST_WORDS = 60
/** Text may be clickable, since a page can listen further up. What is longer than this is taken for prose. */
const LONGEST_CLICKABLE_TEXT = 30
const CUT = '(The rest did not fit. Use scroll or find.)'
const ELEMENT_LINE = /^(\s*)- (\w+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*) \[ref=(\w+)\](?:: (.*))?$/
/** A processor takes its time over each token, and `new` would change lines that it has computed already. */
const IDLE_STATE = /^(new$|level=|hint: )/
const TEXT_FIELDS = new Set(['textbox', 'searchbox'])
const IDLE_LINE = /^Screen: .*holds the whole page/

export interface Control {
  ref: string
  role: string
  /** As a reply names it. A small model chooses by words far better than by numbers, so a ref only tells twins apart. */
  label: string
  states: string[]
  /** Those of a native dropdown, when the page lists them all. */
  options: string[] | undefined
}

export interface Page {
  text: string
  /** Those that are not disabled. */
  controls: Control[]
  hasDialog: boolean
  /** There is more than the screen shows. */
  scrolls: boolean
  otherTabs: string[]
}

interface Element extends Pick<Control, 'ref' | 'role' | 'states'> {
  indent: string
  words: string
  value: string
}

const stateAfter = (states: string[], start: string): string | undefined =>
  states.find((state) => state.startsWith(start))?.slice(start.length)

/** A line that is no element stays a string. */
function parseLine(line: string): Element | string {
  const [found, indent = '', role = '', name, marks, ref = '', value = ''] = ELEMENT_LINE.exec(line) ?? []
  if (!found) return line
  const states = marks ? marks.slice(2, -1).split('] [') : []
  const isBlank = TEXT_FIELDS.has(role) && !value && !states.some((state) => /^(filled|readonly)$/.test(state))
  const element = { indent, role, ref, states: isBlank ? [...states, 'empty'] : states }
  if (role !== 'text')
    return { ...element, value, words: name ? String(JSON.parse(name)) : (stateAfter(states, 'hint: ') ?? '') }
  return value.length > LONGEST_CLICKABLE_TEXT ? `${indent}- text: ${value}` : { ...element, value: '', words: value }
}

/** Such as the caption of a field, or a row that holds nothing else, which would only draw clicks. */
function isRepeatedBy(line: Element | string, next: Element | string | undefined): boolean {
  if (typeof line !== 'object' || typeof next !== 'object' || next.role === 'text') return false
  return line.role === 'row' ? line.value === `${next.words} |` : line.role === 'text' && line.words === next.words
}

const headOf = (role: string, words: string): string => (words ? `${role} ${JSON.stringify(words)}` : role)
const shortHeadOf = ({ role, words }: Element): string =>
  headOf(role, Array.from(words).slice(0, LONGEST_WORDS).join(''))

function optionsOf({ states }: Element): string[] | undefined {
  const listed = stateAfter(states, 'options: ')
  return listed === undefined || /\| and \d+ more$|…/.test(listed) ? undefined : listed.split(' | ')
}

function otherTabsOf(observation: string): string[] {
  const line = /^Tabs: (.*)/m.exec(observation)?.[1]?.replace(/"(?:[^"\\]|\\.)*"/g, '') ?? ''
  return line.match(/\b\d+\b(?! \(current)/g) ?? []
}

export function pageOf(observation: string): Page {
  const lines = observation
    .split('\n')
    .filter((line) => !IDLE_LINE.test(line))
    .map(parseLine)
    .filter((line, index, all) => !isRepeatedBy(line, all[index + 1]))
  const elements = lines.filter((line) => typeof line === 'object')

  // What `find` shows may be on the screen too, and is not its own twin.
  const refsByHead = new Map<string, Set<string>>()
  for (const element of elements) {
    const head = shortHeadOf(element)
    refsByHead.set(head, (refsByHead.get(head) ?? new Set<string>()).add(element.ref))
  }
  const markOf = (element: Element): string =>
    refsByHead.get(shortHeadOf(element))?.size === 1 ? '' : ` [ref=${element.ref}]`

  function format(element: Element): string {
    const { indent, role, words, states, value } = element
    const marks = states.flatMap((state) => (IDLE_STATE.test(state) ? [] : ` [${state}]`)).join('')
    return `${indent}- ${headOf(role, words)}${markOf(element)}${marks}${value && `: ${value}`}`
  }
  function controlOf(element: Element): Control {
    const { ref, role, states } = element
    return { ref, role, states, label: shortHeadOf(element) + markOf(element), options: optionsOf(element) }
  }

  return {
    text: lines.map((line) => (typeof line === 'object' ? format(line) : line)).join('\n'),
    controls: elements.filter(({ states }) => !states.includes('disabled')).map(controlOf),
    hasDialog: /^The page is stopped until the dialog/m.test(observation),
    scrolls: /^Screen: .*goes on|\[scroller: /m.test(observation) || observation.endsWith(CUT),
    otherTabs: otherTabsOf(observation),
  }
}

/** The whole lines that fit, from the top. */
export function cut(observation: string, characters: number): string {
  if (observation.length <= characters) return observation
  return `${observation.slice(0, observation.lastIndexOf('\n', characters) + 1)}${CUT}`
}
