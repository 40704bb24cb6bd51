/** Joins the walks of a tab's documents into one list, with refs given and secrets hidden. */

import type { Box } from '#shared/geometry'
import { throughFrame } from '../element.ts'
import { Blocked } from '../errors.ts'
import type { Line } from '../in-page/line.ts'
import type { PageDocument, ResultOf } from '../tabs/page-document.ts'
import type { Turn } from '../turn.ts'

/** Each round can uncover closed shadow roots whose content needs a round of its own. */
const MOST_PROBING_ROUNDS = 3
const FRAME_MS = 2000
const DEEPEST_FRAME = 6

export interface Entry {
  parent: Entry | undefined
  role: string
  name: string
  value: string
  states: string[]
  ref: string | undefined
  /** In the tab's viewport. */
  box: Box
  floating: boolean
  /** The page shows a secret here, so a picture must not. */
  showsSecret: boolean
}

export interface Outline {
  document: PageDocument
  title: string
  scroll: string
  screen: Box
  cut: boolean
  entries: Entry[]
}

interface Place {
  document: PageDocument
  parent: Entry | undefined
  toTab: (box: Box) => Box
}

export function intersects(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && a.x + a.width > b.x && a.y < b.y + b.height && a.y + a.height > b.y
}

async function walk(turn: Turn, document: PageDocument): Promise<ResultOf<'walk'>> {
  let walked = await turn.ask(document, 'walk')
  for (
    let round = 0;
    round < MOST_PROBING_ROUNDS && walked.needsProbing && (await turn.wait(document.probe()));
    round++
  ) {
    walked = await turn.ask(document, 'walk')
  }
  return walked
}

function* flatten(lines: Line[]): Generator<Line> {
  for (const line of lines) {
    yield line
    yield* flatten(line.children)
  }
}

/** Pairs each line with its entry, parents first. */
export function entriesOf(turn: Turn, lines: Line[], { document, parent, toTab }: Place): [Line, Entry][] {
  const { redactor, refs } = turn.workspace
  for (const { secret, value } of flatten(lines)) if (secret && value) redactor.add(value)

  const convert = (line: Line, parent: Entry | undefined): [Line, Entry][] => {
    const [name = '', value = '', ...states] = [line.name, line.value, ...line.states].map((text) =>
      redactor.text(text),
    )
    const entry: Entry = {
      parent,
      role: line.role,
      name,
      value: line.secret ? '' : value,
      states: line.secret?.filled ? [...states, 'filled'] : states,
      ref: line.id === undefined ? undefined : refs.of({ document, id: line.id }),
      box: toTab(line.box),
      floating: (line.floating ?? false) || (parent?.floating ?? false),
      showsSecret: line.secret ? line.value !== '' : name !== line.name || value !== line.value,
    }
    return [[line, entry], ...line.children.flatMap((child) => convert(child, entry))]
  }
  return lines.flatMap((line) => convert(line, parent))
}

/** What is on or near the current tab's screen. */
export async function outline(turn: Turn): Promise<Outline> {
  const { documents } = turn.tab
  const document = await turn.document()
  const { lines, title, scroll, screen, cut } = await walk(turn, document)
  const onScreen = new Set([document])

  async function withFrames(lines: Line[], place: Place, depth: number): Promise<Entry[]> {
    const parts = entriesOf(turn, lines, place).map(async ([{ interior, id }, entry]) => {
      if (!interior || id === undefined) return [entry]
      const read = async (): Promise<[PageDocument, ResultOf<'walk'>] | null> => {
        const inner = depth < DEEPEST_FRAME ? await documents.inside(place.document, id) : undefined
        return inner ? [inner, await walk(turn, inner)] : null
      }
      const frame = await turn.wait(read(), FRAME_MS).catch((error: unknown) => {
        if (turn.signal.aborted || error instanceof Blocked) throw error
        return null
      })
      // What cannot be read cannot be checked for secrets either.
      if (!frame) return [{ ...entry, states: [...entry.states, 'not readable yet'], showsSecret: true }]
      const [inner, walked] = frame
      if (intersects(entry.box, screen)) onScreen.add(inner)
      if (walked.scroll) entry.states.push(`scroller: ${walked.scroll}`)
      const toTab = (box: Box): Box => place.toTab(throughFrame(box, interior))
      return [entry, ...(await withFrames(walked.lines, { document: inner, parent: entry, toTab }, depth + 1))]
    })
    return (await Promise.all(parts)).flat()
  }

  const entries = await withFrames(lines, { document, parent: undefined, toTab: (box) => box }, 0)
  for (const each of documents.all) each.isWatched = onScreen.has(each)
  return { document, title: turn.workspace.redactor.text(title), scroll, screen, cut, entries }
}
