/** What there is to read where the person points. Nothing here touches the page. */

import { boxInTab, intoFrame, PageElement } from '#main/browser/element'
import type { Turn } from '#main/browser/turn'
import { ListColumns } from '#main/reading/columns'
import { withoutSecrets } from '#main/reading/read-list'
import { textOfValue } from '#main/reading/read-value'
import type { Box, Point } from '#shared/model/geometry'
import type { Pointed, PointedList, PointedValue } from '#shared/model/readings'
import { describeTarget, inFrames } from './describe.ts'

const MOST_ROWS = 500

/** The very element at a point of the tab, and not the control around it. */
export async function elementAtPoint(turn: Turn, point: Point): Promise<PageElement | undefined> {
  let document = await turn.document()
  for (let local = point; ;) {
    const found = await turn.ask(document, 'exactlyAt', local)
    if (!found) return undefined
    const inner = found.isFrame && (await turn.wait(turn.tab.documents.inside(document, found.id)))
    if (!inner) return PageElement.at(turn, { document, id: found.id })
    local = await intoFrame(turn, { document, id: found.id }, local)
    document = inner
  }
}

export async function outlineAt(turn: Turn, element: PageElement, format: 'text' | 'table'): Promise<Box | undefined> {
  if (format === 'text') return element.isWholePage ? undefined : element.box()
  const box = await turn.ask(element.document, 'listBoxAt', element.id)
  return box ? boxInTab(turn, element.document, box) : undefined
}

async function valueAt(turn: Turn, element: PageElement): Promise<PointedValue | undefined> {
  if (element.isWholePage || element.facts.secret) return undefined
  const value = await turn.ask(element.document, 'valueAt', element.id)
  const target = await inFrames(turn, element.document, value.target)
  return { target, label: value.label, text: textOfValue(turn, value), link: value.link, box: await element.box() }
}

async function listAt(turn: Turn, element: PageElement): Promise<PointedList | undefined> {
  const { document, id } = element
  const found = await turn.ask(document, 'listAround', id, MOST_ROWS)
  if (!found) return undefined
  const { target, view, box } = found
  const drawn = withoutSecrets(turn, view.rows, view.columns).filter(({ texts }) => Object.keys(texts).length > 0)
  const columns = new ListColumns()
  const rows = columns.take(drawn, view.columns)
  columns.finish(rows)
  const { kept } = columns
  const { next } = view.pager
  return {
    target: await inFrames(turn, document, target),
    columns: kept,
    rows,
    links: drawn.map(({ links = {} }) =>
      Object.fromEntries(kept.flatMap(({ from, as }) => (links[from] ? [[as, links[from]]] : []))),
    ),
    stated: view.extent.total,
    next: next && (await describeTarget(turn, await element.sibling(next.id))),
    box: await boxInTab(turn, document, box),
  }
}

export async function pointedAt(turn: Turn, element: PageElement): Promise<Pointed> {
  return turn.workspace.redactor.json({ value: await valueAt(turn, element), list: await listAt(turn, element) })
}
