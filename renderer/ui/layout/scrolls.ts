/** For a box that may scroll and holds no control, which the keyboard could otherwise not reach. */
export const SCROLLS = { tabIndex: 0 }
