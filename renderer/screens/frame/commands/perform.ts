import { create } from 'zustand'
import { updateSettings, useEngine } from '#renderer/engine/connection.ts'
import { startTour } from '#renderer/features/goal/tour.ts'
import { attempt, showError } from '#renderer/ui/feedback/errors.ts'
import { show } from '#renderer/ui/navigation.ts'
import { WINDOW_COMMANDS, type WindowCommandId } from '#shared/commands/window'
import { fragmentOf, type Route } from '#shared/model/route'
import type { RoutineSummary } from '#shared/model/routines'
import { needsYou } from '#shared/model/runs'

const PANES = 'nav, main, aside, [data-pane]'

/** Moves the focus to the next pane, or the one before. It lands on no button, so a key that follows presses none. */
function focusPane(direction: 'next' | 'previous'): void {
  const panes = [...document.querySelectorAll<HTMLElement>(PANES)].filter((pane) => pane.getClientRects().length > 0)
  if (direction === 'previous') panes.reverse()
  const side = direction === 'next' ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING
  const from = document.activeElement?.closest(PANES) ?? document.body
  const pane = panes.find((each) => from.compareDocumentPosition(each) & side) ?? panes[0]
  if (!pane) return
  if (pane.tabIndex < 0) pane.tabIndex = -1
  pane.focus()
}

type Handlers = Partial<Record<WindowCommandId, () => void>>
type Opened = 'palette' | 'shortcuts' | 'record' | { toRun: RoutineSummary } | null

/** The dialog that a command has opened over whatever screen. */
export const useOpened = create<Opened>(() => null)
export const open = (dialog: Opened): void => useOpened.setState(dialog, true)

/** Lets go of the focus first, so that the new screen's heading takes it. */
export function goTo(route: Route): void {
  if (location.hash === fragmentOf(route)) return
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
  show(route)
}

function goToNextWaiting(): void {
  const routes = (useEngine.getState().runs ?? [])
    .filter(needsYou)
    .map(({ id }): Route => ({ screen: 'run', runId: id }))
  const next = routes[routes.findIndex((route) => fragmentOf(route) === location.hash) + 1] ?? routes[0]
  if (next) goTo(next)
  else showError('No run needs you.')
}

const EVERYWHERE: Handlers = {
  palette: () => open('palette'),
  shortcuts: () => open('shortcuts'),
  nextPane: () => focusPane('next'),
  previousPane: () => focusPane('previous'),
}

/** A run's own address may do none of these. */
const IN_THE_APP: Handlers = {
  record: () => open('record'),
  tour: () => attempt(startTour()),
  needsYou: goToNextWaiting,
  back: () => history.back(),
  forward: () => history.forward(),
  lightTheme: () => attempt(updateSettings({ theme: 'light' })),
  darkTheme: () => attempt(updateSettings({ theme: 'dark' })),
  systemTheme: () => attempt(updateSettings({ theme: 'system' })),
}

const buttonOf = (id: WindowCommandId): HTMLElement | null => document.querySelector(`[data-command=${id}]:enabled`)

function goAndPress(route: Route, id: WindowCommandId): void {
  function press(): void {
    const button = buttonOf(id)
    // The focus brings it into sight, with what it has to say.
    button?.focus()
    button?.click()
  }
  if (location.hash === fragmentOf(route)) return press()
  addEventListener('hashchange', () => requestAnimationFrame(press), { once: true })
  goTo(route)
}

/** What the command would do now, if anything. */
export function handlerOf(id: WindowCommandId): (() => void) | undefined {
  const isInApp = useEngine.getState().info?.onlyRunId === null
  const { route } = WINDOW_COMMANDS[id]
  if (route && isInApp) return () => goAndPress(route, id)
  const button = buttonOf(id)
  if (button) return () => button.click()
  return EVERYWHERE[id] ?? (isInApp ? IN_THE_APP[id] : undefined)
}

/** Nothing happens behind a dialog, which would lose what was typed into it. */
export function perform(id: WindowCommandId): void {
  if (id === useOpened.getState()) return open(null)
  if (document.querySelector('[aria-modal=true]')) return
  const handler = handlerOf(id)
  if (handler) handler()
  else showError(`“${WINDOW_COMMANDS[id].label}” is not possible here at the moment.`)
}
