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
export interface HeldRequest {
  method: string
  url: string
  /**
   * `page` loads a whole tab, and `frame` a part of one. A `resource`, such as an image, is held only if it would leave
   * the allowed origins.
   */
  via: 'page' | 'frame' | 'script' | 'socket' | 'resource'
  /** Header names are in lower case. */
  headers: Record<string, string>
  /** The body lacks the content of any files that are uploaded from disk. */
  body: Buffer
  pass(): void
  drop(): void
  /** Sends the request and follows its response. Resolves once it has left, or has turned out to be withdrawn. */
  send(): Promise<{ response: Promise<Response> }>
}

export const onlyReads = (method: string): boolean => /^(GET|HEAD|OPTIONS)$/.test(method)

export const loadsDocument = ({ via }: Pick<HeldRequest, 'via'>): boolean => via === 'page' || via === 'frame'
