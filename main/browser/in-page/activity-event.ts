/**
 * The activity tracker lives among the page's scripts, and the rest of our code in an isolated world. They share only
 * the DOM, so they talk through an event on the window, which leaves no global behind.
 */
export const ACTIVITY_EVENT = 'wheelhouse:activity'

/** `begin` starts an action. The others are questions, to which cancelling the event answers yes. */
export type ActivityQuestion = 'begin' | 'timers' | 'requests' | 'requested'
