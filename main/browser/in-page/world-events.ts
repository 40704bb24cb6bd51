/**
 * Our code in the page's world and our code in the isolated one share only the DOM. They talk through events on the
 * window, which leave no global behind.
 */

export const ACTIVITY_EVENT = 'wheelhouse:activity'
export const POINT_EVENT = 'wheelhouse:point'
export const COPIED_EVENT = 'wheelhouse:copied'

/** `begin` starts an action. The others are questions, to which cancelling the event answers yes. */
export type ActivityQuestion = 'begin' | 'working' | 'unanswered' | 'requested'
