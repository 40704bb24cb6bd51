/** What the person points at in the live view. */

import { locate } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Sought } from '#shared/commands/showing'
import { refuse } from '#shared/errors'
import type { Description } from '#shared/model/descriptions'
import type { Box, Point } from '#shared/model/geometry'
import type { Pointed, PointedList, PointedValue } from '#shared/model/readings'
import { REDACTED } from '#shared/secrets'
import { describeTarget } from '../../targets/describe.ts'
import { elementAtPoint, outlineAt, pointedAt } from '../../targets/pointed.ts'

async function readableAt(turn: Turn, point: Point): Promise<Pointed> {
  const element = await elementAtPoint(turn, point)
  return element ? pointedAt(turn, element) : {}
}

export async function outlineOf(turn: Turn, point: Point, sought: Sought): Promise<Box | null> {
  if (sought === 'control') return (await (await locate(turn, { coordinates: point }))?.box()) ?? null
  const element = await elementAtPoint(turn, point)
  return (element && (await outlineAt(turn, element, sought === 'list' ? 'table' : 'text'))) ?? null
}

export async function valueAt(turn: Turn, point: Point): Promise<PointedValue> {
  const { value } = await readableAt(turn, point)
  if (!value) refuse('There is nothing to read there. Point at a text or a field.')
  return value.text.includes(REDACTED) ? refuse('That is a secret, which a routine does not read.') : value
}

export async function listAt(turn: Turn, point: Point): Promise<PointedList> {
  const { list } = await readableAt(turn, point)
  return list ?? refuse('That is not part of a table or a list. Point at one of its rows.')
}

export async function controlAt(turn: Turn, point: Point): Promise<Description> {
  const element = await locate(turn, { coordinates: point })
  const description = element && (await describeTarget(turn, element))
  if (!description || description.role === 'text') refuse('That cannot be pressed. Point at a link or a button.')
  return turn.workspace.redactor.json(description)
}

export const addressOf = ({ tab, workspace }: Turn): string => workspace.redactor.text(tab.url)
