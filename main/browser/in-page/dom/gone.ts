/** The message by which the engine knows that an id's element has left the document. */
export const GONE = 'element is gone'
