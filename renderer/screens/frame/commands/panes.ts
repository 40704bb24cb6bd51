const PANES = 'nav, main, aside, [data-pane]'

/** Moves the focus to the next pane, or the one before. It lands on no button, so a key that follows presses none. */
export function focusPane(direction: 'next' | 'previous'): void {
  const panes = [...document.querySelectorAll<HTMLElement>(PANES)].filter((pane) => pane.getClientRects().length > 0)
  if (direction === 'previous') panes.reverse()
  const side = direction === 'next' ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING
  const from = document.activeElement?.closest(PANES) ?? document.body
  const pane = panes.find((each) => from.compareDocumentPosition(each) & side) ?? panes[0]
  if (!pane) return
  if (pane.tabIndex < 0) pane.tabIndex = -1
  pane.focus()
}
