import { RunId } from './runs.ts'

/** A screen of the window. It lives in the address's fragment, so links, menus and notifications all lead there alike. */
export type Route = { screen: 'new-run' | 'vault' | 'settings' } | { screen: 'run'; runId: string }

export function fragmentOf(route: Route): string {
  return route.screen === 'run' ? `#/runs/${route.runId}` : `#/${route.screen}`
}

export function routeOf(fragment: string): Route {
  if (fragment === '#/vault') return { screen: 'vault' }
  if (fragment === '#/settings') return { screen: 'settings' }
  const runId = RunId.safeParse(fragment.replace('#/runs/', ''))
  return runId.success ? { screen: 'run', runId: runId.data } : { screen: 'new-run' }
}
