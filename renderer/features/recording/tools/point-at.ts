import { call } from '#renderer/engine/connection.ts'
import { startPointing, stopPointing } from '#renderer/features/live-view/pointing/pointing.ts'
import type { Sought } from '#shared/commands/showing'
import type { Point } from '#shared/model/geometry'

const PROMPTS: Record<Sought, string> = {
  value: 'Point at the value to read',
  list: 'Point at any row of the table or the list',
  control: 'Point at what leads to more rows',
}

export function pointAt(runId: string, sought: Sought, pick: (point: Point) => Promise<void>): void {
  startPointing({
    prompt: PROMPTS[sought],
    outline: (point) => call('showing.outline', { runId, point, sought }),
    pick: (point) => pick(point).then(stopPointing),
  })
}
