/** The latest moves that were made in this document, and what the page changed in answer to each. */

import type { Action } from '#shared/model/actions'
import { wrappersApart } from './popups.ts'

export interface Noted {
  serial: number
  action: Action
  /** What a step would aim at, and the part of it that was worked. */
  subject: Element
  element: Element
  /** As they were then. A calendar draws its own buttons anew for each month. */
  wrappers: Element[]
  /** What the page changed in answer. */
  changed: Element[]
  /** The field had a list under it already, which typing then only narrows. */
  hadList: boolean
}

export const trail: Noted[] = []

export const isWithin = ({ wrappers }: Noted, block: Element): boolean => wrappers.includes(block)

export function hasOpened({ element, changed }: Noted, block: Element): boolean {
  return wrappersApart(block, element).some((each) => changed.includes(each))
}
