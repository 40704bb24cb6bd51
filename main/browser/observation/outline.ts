/** Joins the walks of a tab's documents into one list, with refs given and secrets hidden. */

import type { Box } from '#shared/model/geometry'
import { originOf } from '#shared/text/address'
import { throughFrame } from '../element.ts'
import { Blocked } from '../errors.ts'
import type { Line } from '../in-page/observe/line.ts'
import type { Obstacle } from '../in-page/observe/obstacles.ts'
import type { ElementAddress } from '../refs.ts'
import type { PageDocument, ResultOf } from '../tabs/page-document.ts'
import type { Turn } from '../turn.ts'

/** Each round can uncover closed shadow roots whose content needs a round of its own. */
const MOST_PROBING_ROUNDS = 3
const FRAME_MS = 2000
const DEEPEST_FRAME = 6

export interface OutlineEntry {
  parent: OutlineEntry | undefined
  role: string
  name: string
  value: string
  states: string[]
  ref: string | undefined
  /** In the tab's viewport. */
  box: Box
  floating: boolean
  /** Whether a secret has been redacted from the entry. */
  showsSecret: boolean
}

export interface Outline {
  document: PageDocument
  title: string
  scroll: string
  screen: Box
  cut: boolean
  obstacle: Obstacle | null
  entries: OutlineEntry[]
  /** Where the page keeps changing the text by itself, in the tab's viewport. */
  rotating: Box[]
}

interface EntryContext {
  document: PageDocument
  parent: OutlineEntry | undefined
  toTab: (box: Box) => Box
}

export function intersects(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && a.x + a.width > b.x && a.y < b.y + b.height && a.y + a.height > b.y
}

/** Reads a document, and again for as long as DevTools finds more in what was read. */
export async function withProbing<Result extends { needsProbing: boolean }>(
  turn: Turn,
  document: PageDocument,
  read: () => Promise<Result>,
): Promise<Result> {
  let result = await read()
  for (
    let round = 0;
    round < MOST_PROBING_ROUNDS && result.needsProbing && (await turn.wait(document.probe()));
    round++
  ) {
    result = await read()
  }
  return result
}

/** The document in a frame and what `read` makes of it, or null when it cannot be had in good time. */
export function readFrame<Result>(
  turn: Turn,
  { document, id, depth }: ElementAddress & { depth: number },
  read: (inner: PageDocument) => Promise<Result>,
): Promise<[PageDocument, Result] | null> {
  const reading = async (): Promise<[PageDocument, Result] | null> => {
    const inner = depth < DEEPEST_FRAME ? await turn.tab.documents.inside(document, id) : undefined
    return inner ? [inner, await read(inner)] : null
  }
  return turn.wait(reading(), FRAME_MS).catch((error: unknown) => {
    if (turn.signal.aborted || error instanceof Blocked) throw error
    return null
  })
}

function* flatten(lines: Line[]): Generator<Line> {
  for (const line of lines) {
    yield line
    yield* flatten(line.children)
  }
}

const mainTextOf = ({ name, value, secret }: Line): string => (value && !secret ? value : name)

const readingOf = ({ name, value }: Line): string => (name && value ? `${name}: ${value}` : name || value)

/** Pairs each line with its entry, parents first. */
export function entriesOf(
  turn: Turn,
  lines: Line[],
  { document, parent, toTab }: EntryContext,
): [Line, OutlineEntry][] {
  const { redactor, secrets, refs } = turn.workspace
  const all = [...flatten(lines)]
  for (const { secret, value } of all) if (secret && value) redactor.add(value)
  const shown = secrets.takeShown(all.map(readingOf).join('\n'), originOf(turn.tab.url))
  // Read as one text, since a page may give each character of a code an element, and so a line, of its own.
  const texts = redactor.pieces(all.map(mainTextOf), '\n')
  let index = 0

  const convert = (line: Line, parent: OutlineEntry | undefined): [Line, OutlineEntry][] => {
    const main = texts[index++] ?? ''
    const [name, value] = line.value && !line.secret ? [redactor.text(line.name), main] : [main, '']
    const own = shown.filter(({ value }) => line.value.includes(value) || line.name.includes(value))
    const states = line.states.map((state) => redactor.text(state))
    const typedAs = own.map(({ placeholder }) => `to use it, type ${placeholder}`)
    const entry: OutlineEntry = {
      parent,
      role: line.role,
      name,
      value,
      states: [...states, ...(line.secret?.filled ? ['filled'] : []), ...typedAs],
      ref: line.id === undefined ? undefined : refs.of({ document, id: line.id }),
      box: toTab(line.box),
      floating: (line.floating ?? false) || (parent?.floating ?? false),
      showsSecret: name !== line.name || value !== line.value || states.join() !== line.states.join(),
    }
    return [[line, entry], ...line.children.flatMap((child) => convert(child, entry))]
  }
  return lines.flatMap((line) => convert(line, parent))
}

/** What is on or near the current tab's screen. Without `probes`, it lacks closed shadow roots and what only a listener makes clickable. */
export async function outline(turn: Turn, { probes = true } = {}): Promise<Outline> {
  const { documents } = turn.tab
  const walk = (each: PageDocument): Promise<ResultOf<'walk'>> =>
    probes ? withProbing(turn, each, () => turn.ask(each, 'walk')) : turn.ask(each, 'walk')
  const document = await turn.document()
  const { lines, title, scroll, screen, cut, obstacle, rotating } = await walk(document)
  const onScreen = new Set([document])

  async function withFrames(lines: Line[], context: EntryContext, depth: number): Promise<OutlineEntry[]> {
    const parts = entriesOf(turn, lines, context).map(async ([{ interior, id }, entry]) => {
      if (!interior || id === undefined) return [entry]
      const frame = await readFrame(turn, { document: context.document, id, depth }, walk)
      if (!frame) return [{ ...entry, states: [...entry.states, 'not readable yet'] }]
      const [inner, walked] = frame
      if (intersects(entry.box, screen)) onScreen.add(inner)
      if (walked.scroll) entry.states.push(`scroller: ${walked.scroll}`)
      const toTab = (box: Box): Box => context.toTab(throughFrame(box, interior))
      rotating.push(...walked.rotating.map(toTab))
      return [entry, ...(await withFrames(walked.lines, { document: inner, parent: entry, toTab }, depth + 1))]
    })
    return (await Promise.all(parts)).flat()
  }

  const entries = await withFrames(lines, { document, parent: undefined, toTab: (box) => box }, 0)
  for (const each of documents.all) each.isWatched = onScreen.has(each)
  return { document, title: turn.workspace.redactor.text(title), scroll, screen, cut, obstacle, entries, rotating }
}
