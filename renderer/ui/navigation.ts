import { useSyncExternalStore } from 'react'
import { fragmentOf, type Route, routeOf } from '#shared/model/route'

function onFragmentChange(listener: () => void): () => void {
  addEventListener('hashchange', listener)
  return () => removeEventListener('hashchange', listener)
}

export function useRoute(): Route {
  return routeOf(useSyncExternalStore(onFragmentChange, () => location.hash))
}

export function show(route: Route): void {
  location.hash = fragmentOf(route)
}

export function showRun({ runId }: { runId: string }): void {
  show({ screen: 'run', runId })
}

export function showRoutine({ id }: { id: string }): void {
  show({ screen: 'routine', routineId: id })
}
