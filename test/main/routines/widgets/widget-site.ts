import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import type { Route } from '#test/support/site'

const CUSTOMERS = [
  ['230471', 'Alder Ltd'],
  ['230472', 'Birch Ltd Holdings'],
  ['230473', 'Birch Ltd (Holdings)'],
  ['511003', 'Birch Ltd'],
  ['880015', 'Cedar Ltd'],
  ['880016', 'Cedar Ltd'],
  ['900001', 'Elm Ltd Holdings'],
]

const asset =
  (type: string, ...contents: string[]): Route =>
  (_, response) =>
    response.writeHead(200, { 'content-type': `text/${type}; charset=utf-8` }).end(contents.join('\n'))
const installed = (path: string) =>
  readFileSync(join(createRequire(import.meta.url).resolve('select2/package.json'), '../..', path), 'utf8')

/** The real libraries, and a search that takes as long as `delayOf` says. `form` is what the page holds. */
export function widgetPages(form: string, delayOf = (_text: string) => 0): Record<string, Route> {
  const react = () =>
    buildSync({
      entryPoints: [join(import.meta.dirname, 'react-select-page.tsx')],
      bundle: true,
      minify: true,
      jsx: 'automatic',
      write: false,
    })
  return {
    '/': `<link rel=stylesheet href=/widgets.css><script src=/widgets.js></script>
      <form style="width: 400px" onsubmit="event.preventDefault(); store(new URLSearchParams(new FormData(this)))">${form}
      <p><button style="margin-left: 500px">Save</button></form>`,
    '/widgets.css': asset(
      'css',
      installed('select2/dist/css/select2.min.css'),
      installed('flatpickr/dist/flatpickr.min.css'),
    ),
    '/widgets.js': asset(
      'javascript',
      installed('jquery/dist/jquery.min.js'),
      // Select2 4.0 uses what jQuery 4 has dropped.
      ';Object.assign(jQuery, { isArray: Array.isArray, isFunction: (each) => typeof each == "function", trim: (text) => String(text ?? "").trim() });',
      installed('select2/dist/js/select2.min.js'),
      installed('flatpickr/dist/flatpickr.min.js'),
    ),
    '/react.js': form.includes('/react.js') ? asset('javascript', react().outputFiles[0]!.text) : '',
    '/find'(request, response) {
      const text = new URL(request.url!, 'http://site').searchParams.get('q') ?? ''
      const found = CUSTOMERS.filter(([, name]) => text && name!.toLowerCase().includes(text.toLowerCase()))
      const results = found.map(([id, name]) => ({ id, text: `${name} (${id})` }))
      setTimeout(
        () => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results })),
        delayOf(text),
      )
    },
  }
}

export const SELECT2 = `<p><label for=customer>Customer</label> <select id=customer name=customer style="width: 300px"></select>
  <script>jQuery('#customer').select2({ ajax: { url: '/find', delay: 50 } })</script>`

export const REACT_SELECT = '<div id=react></div><script src=/react.js></script>'

export const flatpickrField = (name: string, options: object) =>
  `<p><label>${name} <input id=${name} name=${name}></label><script>flatpickr('#${name}', ${JSON.stringify({ animate: false, ...options })})</script>`
