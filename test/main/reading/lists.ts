import { readFileSync } from 'node:fs'
import { locate } from '#main/browser/locate'
import { listAt } from '#main/reading/find-list'
import { readList } from '#main/reading/read-list'
import { describeTarget } from '#main/routines/targets/describe'
import { browse } from '#test/support/session'
import type { Route } from '#test/support/site'

export const orders = (count: number, from = 1) =>
  Array.from({ length: count }, (_, index) => ({ Order: `A-${from + index}`, Total: `${(from + index) * 3}.50` }))

export const tableOf = (rows: Record<string, string>[], headings = Object.keys(rows[0] ?? { Order: '', Total: '' })) =>
  `<table id=list><thead><tr><th>${headings.join('<th>')}<tbody id=rows>${rows
    .map((row) => `<tr><td>${headings.map((heading) => row[heading]).join('<td>')}`)
    .join('')}</table>`

/** A route whose page depends on the `page` in its address. */
export const paged =
  (html: (page: number) => string | number): Exclude<Route, string> =>
  (request, response) => {
    const page = html(Number(new URL(request.url!, 'http://site').searchParams.get('page') ?? 1))
    response.writeHead(typeof page === 'number' ? page : 200, { 'content-type': 'text/html; charset=utf-8' })
    response.end(`<!doctype html>${page}`)
  }

export const library =
  (file: string): Route =>
  (_, response) =>
    response
      .writeHead(200, { 'content-type': `text/${file.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8` })
      .end(readFileSync(`node_modules/${file}`))

/** A session in which `read` opens a page and reads the list at `#list`. */
export async function reading(routes: Record<string, Route>) {
  const browsing = await browse({ '/': '', ...routes })
  const again = (options: Parameters<typeof readList>[2] & { next?: string; at?: string } = {}) =>
    browsing.session.asAgent(async (turn) => {
      const found = await listAt(turn, await locate(turn, { selector: options.at ?? '#list' }))
      const control = await locate(turn, { selector: options.next })
      return readList(turn, { ...found!, values: {}, next: control && (await describeTarget(turn, control)) }, options)
    })
  async function read(path: string, options?: Parameters<typeof again>[0]) {
    await browsing.act({ type: 'navigate', url: path })
    return again(options)
  }
  return { ...browsing, read, again }
}
