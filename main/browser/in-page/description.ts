import type { Description, FrameDescription } from '#shared/descriptions'
import type { Point } from '#shared/geometry'
import { elementOf } from './ids.ts'
import { nameOf } from './names.ts'
import { roleOf } from './roles.ts'

/** `point` is in this document's viewport. It is kept only where the element has no parts to aim at. */
export function describeElement(element: Element, _point?: Point): Description {
  return { role: roleOf(element) || 'text', name: nameOf(element) }
}

export function descriptionOf(id: number, point?: Point): Description {
  return describeElement(elementOf(id), point)
}

export function describeFrame(id: number): FrameDescription {
  return { title: elementOf(id).getAttribute('title') ?? undefined }
}
