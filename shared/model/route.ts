import { z } from 'zod'

const PLAIN_SCREENS = ['new-run', 'history', 'routines', 'unattended', 'vault', 'settings'] as const

/** A screen of the window. It lives in the address's fragment, so links, menus and notifications all lead there alike. */
export type Route =
  | { screen: (typeof PLAIN_SCREENS)[number] }
  | { screen: 'run'; runId: string }
  | { screen: 'routine'; routineId: string }
  | { screen: 'batch'; batchId: string }
  | { screen: 'recording'; recordingId: string }

export function fragmentOf(route: Route): string {
  switch (route.screen) {
    case 'run':
      return `#/runs/${route.runId}`
    case 'routine':
      return `#/routines/${route.routineId}`
    case 'batch':
      return `#/batches/${route.batchId}`
    case 'recording':
      return `#/recordings/${route.recordingId}`
    default:
      return `#/${route.screen}`
  }
}

export function routeOf(fragment: string): Route {
  const [, section, rest] = fragment.split('/')
  const { data: id } = z.uuid().safeParse(rest)
  if (id && section === 'runs') return { screen: 'run', runId: id }
  if (id && section === 'routines') return { screen: 'routine', routineId: id }
  if (id && section === 'batches') return { screen: 'batch', batchId: id }
  if (id && section === 'recordings') return { screen: 'recording', recordingId: id }
  return { screen: PLAIN_SCREENS.find((screen) => screen === section) ?? 'new-run' }
}
