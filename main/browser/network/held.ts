/** One answer of a site. A redirect has a `location`. */
export interface Hop {
  status: number
  location?: string
}

/**
 * What came back. `withdrawn`: the page had given it up, so it never left. `lost`: it left, and no answer came.
 * A socket's answer has no hops, and no body either if the socket stayed open and silent.
 */
export type Response = { kind: 'withdrawn' } | { kind: 'lost' } | { kind: 'answered'; hops: Hop[]; body?: string }

/** A request, or a message on a socket, that stays in the browser until one of its three methods is called. */
export interface Held {
  method: string
  url: string
  /** `page` loads a whole tab, and `frame` a part of one. A `resource`, such as an image, is held only on its way out of bounds. */
  via: 'page' | 'frame' | 'script' | 'socket' | 'resource'
  /** By their names in lower case. */
  headers: Record<string, string>
  /** Without the content of files on the disk. */
  body: Buffer
  pass(): void
  drop(): void
  /** Resolves once it has left, or has turned out to be withdrawn. */
  send(): Promise<{ response: Promise<Response> }>
}

export const onlyReads = (method: string): boolean => /^(GET|HEAD|OPTIONS)$/.test(method)

export const loadsDocument = ({ via }: Pick<Held, 'via'>): boolean => via === 'page' || via === 'frame'
