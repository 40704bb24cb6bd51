/** Writes entries as lines, and chooses which of them fit a budget. */

import type { Box } from '#shared/model/geometry'
import { clip } from '#shared/text/format'
import { type Budget, costOf, isOverdrawn, less } from './budget.ts'
import { type OutlineEntry, intersects } from './outline.ts'

/** Text is cut to the first of these lengths at which everything on the screen fits. */
const TEXT_LIMITS = [3000, 600, 200, 80]
const LONGEST_NAME = 200
const LONGEST_STATE = 400
const DEEPEST_INDENT = 8
const PICTURE_ROLES = new Set(['canvas', 'img', 'embed'])

export interface Style {
  textLimit: number
  isNew?(entry: OutlineEntry): boolean
  /** Text to keep when a line is shortened. */
  focus?: string
}

/** Keeps page text from being mistaken for a ref. */
export function defuse(text: string): string {
  return text.replace(/\bref=/g, 'ref =')
}

function depthOf({ parent }: OutlineEntry): number {
  return parent ? depthOf(parent) + 1 : 0
}

function formatEntry(entry: OutlineEntry, style: Style): string {
  const { role, ref, box } = entry
  const name = clip(entry.name, Math.min(LONGEST_NAME, style.textLimit), style.focus)
  const value = clip(entry.value, style.textLimit, style.focus)
  const states = entry.states.map((state) =>
    clip(state, LONGEST_STATE).replace(/\s+/g, ' ').replaceAll('[', '(').replaceAll(']', ')'),
  )
  if (PICTURE_ROLES.has(role) && box.width > 200) {
    states.push(`at ${Math.round(box.x)},${Math.round(box.y)} size ${Math.round(box.width)}x${Math.round(box.height)}`)
  }
  if (value !== entry.value && ref && role !== 'row') states.push('shortened: use read')
  if (style.isNew?.(entry)) states.push('new')
  const head = defuse([role, ...(name ? [JSON.stringify(name)] : []), ...states.map((state) => `[${state}]`)].join(' '))
  const tail = value && `: ${defuse(/[\n\r\u2028\u2029]|^\s|\s$/.test(value) ? JSON.stringify(value) : value)}`
  return `${'  '.repeat(Math.min(depthOf(entry), DEEPEST_INDENT))}- ${head}${ref ? ` [ref=${ref}]` : ''}${tail}`
}

/** Takes entries in order of preference, each with its parents, until the budget is spent. */
export function fit(preferred: OutlineEntry[], budget: Budget, style: Style): Map<OutlineEntry, string> {
  const lines = new Map<OutlineEntry, string>()
  let left = budget
  for (const wanted of preferred) {
    const added: [OutlineEntry, string][] = []
    for (let entry: OutlineEntry | undefined = wanted; entry && !lines.has(entry); entry = entry.parent) {
      const line = formatEntry(entry, style)
      left = less(left, costOf(line))
      added.push([entry, line])
    }
    if (isOverdrawn(left)) break
    for (const [entry, line] of added) lines.set(entry, line)
  }
  return lines
}

/** What floats above the page comes first, then the screen from its top, then what is nearest to it. */
export function formatScreen(entries: OutlineEntry[], screen: Box, budget: Budget, isNew: Style['isNew']): string[] {
  const distance = ({ box }: OutlineEntry): number => Math.max(box.y - screen.height, -box.y - box.height)
  const onScreen = entries
    .filter(({ box }) => intersects(box, screen))
    .sort((a, b) => Number(b.floating) - Number(a.floating) || a.box.y - b.box.y)
  const nearby = entries.filter(({ box }) => !intersects(box, screen)).sort((a, b) => distance(a) - distance(b))

  let lines = new Map<OutlineEntry, string>()
  let leftOut: OutlineEntry[] = []
  for (const textLimit of TEXT_LIMITS) {
    lines = fit([...onScreen, ...nearby], budget, { textLimit, isNew })
    leftOut = onScreen.filter((entry) => !lines.has(entry))
    if (leftOut.length === 0) break
  }
  const shown = entries.flatMap((entry) => lines.get(entry) ?? [])
  if (leftOut[0])
    shown.push(
      `(${leftOut.length} more lines on the screen, from y=${Math.round(leftOut[0].box.y)} down, did not fit. Use scroll, find or read.)`,
    )
  else if (lines.size < entries.length) shown.push('(More lies just off the screen.)')
  return shown
}
