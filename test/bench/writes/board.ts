/** One task board, built three ways. Each way sends its reads by the same means as its changes. */

import type { IncomingMessage, ServerResponse } from 'node:http'
import { json, text } from 'node:stream/consumers'
import { buildSchema, graphql } from 'graphql'
import { WebSocketServer } from 'ws'
import type { Action } from '#shared/model/actions'
import type { Step } from '../../sites/task.ts'
import { listen } from '../pages.ts'

export type Transport = 'graphql' | 'socket' | 'postback'

interface Card {
  id: number
  title: string
  column: string
}

interface View {
  column: string
  filter: string
  opened: Card | null
}

const click = (name: string): Action => ({ type: 'click', on: `button "${name}"` }) as Action
const type = (name: string, text: string): Action => ({ type: 'type', on: `box "${name}"`, text }) as Action

/** Four changes, among eight reads. */
export const BOARD_STEPS: Step[] = [
  click('Doing'),
  click('Open'),
  type('New card', 'Order paint'),
  click('Add'),
  type('Filter', 'roof'),
  click('Apply'),
  click('Fix roof'),
  type('Title', 'Fix roof and gutter'),
  click('Rename'),
  click('Start'),
  click('Doing'),
  click('Old sign'),
  click('Delete'),
  click('Open'),
].map((action) => ({ action }))

const WANTED = 'Fix roof and gutter/Doing, Mend gate/Open, Order paint/Open'

function openStore() {
  let cards: Card[] = [
    { id: 1, title: 'Fix roof', column: 'Open' },
    { id: 2, title: 'Mend gate', column: 'Open' },
    { id: 3, title: 'Old sign', column: 'Doing' },
  ]
  let lastId = cards.length
  const card = ({ id }: { id: number }) => cards.find((each) => each.id === id) ?? null
  const change = (id: number, fields: Partial<Card>) => Object.assign(card({ id })!, fields)
  const calls = {
    listCards: ({ column, filter }: Omit<View, 'opened'>) =>
      cards.filter((each) => each.column === column && each.title.toLowerCase().includes(filter)),
    getCard: card,
    addCard: ({ title }: { title: string }) => cards[cards.push({ id: ++lastId, title, column: 'Open' }) - 1],
    renameCard: ({ id, title }: Card) => change(id, { title }),
    moveCard: ({ id, column }: Card) => change(id, { column }),
    removeCard({ id }: Card) {
      const removed = card({ id })
      cards = cards.filter((each) => each !== removed)
      return removed
    },
  }
  return { calls, stored: () => cards.map(({ title, column }) => `${title}/${column}`).join(', ') }
}

type Calls = ReturnType<typeof openStore>['calls']
type Call = (name: keyof Calls, args: object) => unknown

/** Runs in the page or on the server, so it uses nothing from outside itself. */
function draw({ column, filter, opened }: View, cards: Card[]) {
  const button = (name: string, command: string) => `<button name=command value="${command}">${name}</button>`
  return `<h1>${column}</h1>${button('Open', 'tab:Open')} ${button('Doing', 'tab:Doing')}
    <p><label>Filter <input name=filter value="${filter}"></label> ${button('Apply', 'apply')}
    <ul>${cards.map(({ id, title }) => `<li>${button(title, `card:${id}`)}`).join('')}</ul>
    <p><label>New card <input name=fresh></label> ${button('Add', 'add')}
    ${opened ? `<p><label>Title <input name=title value="${opened.title}"></label> ${button('Rename', 'rename')} ${button('Start', 'start')} ${button('Delete', 'remove')}` : ''}`
}

/** Likewise. Carries out what the form says, and gives the cards to show. */
async function obey(view: View, form: Record<string, string>, call: Call) {
  const [command, argument = ''] = (form.command ?? '').split(':')
  const id = view.opened?.id
  if (command === 'tab') Object.assign(view, { column: argument, filter: '', opened: null })
  if (command === 'apply') view.filter = form.filter!
  if (command === 'card') view.opened = (await call('getCard', { id: Number(argument) })) as Card
  if (command === 'add') await call('addCard', { title: form.fresh })
  if (command === 'rename') view.opened = (await call('renameCard', { id, title: form.title })) as Card
  if (command === 'start') await call('moveCard', { id, column: 'Doing' })
  if (command === 'remove') await call('removeCard', { id })
  if (command === 'start' || command === 'remove') view.opened = null
  return (await call('listCards', { column: view.column, filter: view.filter })) as Card[]
}

const SCHEMA = buildSchema(`
  type Card { id: Int, title: String, column: String }
  type Query { listCards(column: String, filter: String): [Card], getCard(id: Int): Card }
  type Mutation { addCard(title: String): Card, renameCard(id: Int, title: String): Card
    moveCard(id: Int, column: String): Card, removeCard(id: Int): Card }`)

const CLIENTS = {
  graphql: `async function call(name, variables) {
    const names = Object.keys(variables)
    const declared = names.map((each) => '$' + each + ': ' + (each == 'id' ? 'Int' : 'String'))
    const query = (/^(list|get)/.test(name) ? 'query' : 'mutation') + ' ' + name + '(' + declared + ') { ' + name + '(' + names.map((each) => each + ': $' + each) + ') { id title column } }'
    const body = JSON.stringify({ operationName: name, query, variables })
    const response = await fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body })
    return (await response.json()).data[name]
  }`,
  socket: `const socket = new WebSocket('ws://' + location.host), waiting = []
  const isOpen = new Promise((resolve) => (socket.onopen = resolve))
  socket.onmessage = ({ data }) => { const { id, result } = JSON.parse(data); waiting[id]?.(result) }
  setInterval(() => socket.send('{"method":"ping"}'), 500)
  const call = (method, params) => isOpen.then(() => new Promise((resolve) => socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }))))`,
}

const singlePage = (client: string) => `<form></form><script>${client}
  ${String(draw)}; ${String(obey)}
  const view = { column: 'Open', filter: '', opened: null }, [form] = document.forms
  const show = async (fields) => { const cards = await obey(view, fields, call); form.innerHTML = draw(view, cards) }
  form.onsubmit = (event) => { event.preventDefault(); show(Object.fromEntries(new FormData(form, event.submitter))) }
  show({})</script>`

export async function serveBoard(transport: Transport) {
  const { calls, stored } = openStore()
  const call: Call = (name, args) => calls[name](args as never)
  const view: View = { column: 'Open', filter: '', opened: null }
  async function page(body: string) {
    if (transport !== 'postback') return singlePage(CLIENTS[transport])
    const cards = await obey(view, Object.fromEntries(new URLSearchParams(body)), call)
    return `<form method=post action=/board>${draw(view, cards)}</form>`
  }
  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.url === '/graphql') {
      const { query, variables } = (await json(request)) as { query: string; variables: Record<string, unknown> }
      const result = await graphql({ schema: SCHEMA, source: query, variableValues: variables, rootValue: calls })
      response.setHeader('content-type', 'application/json').end(JSON.stringify(result))
    } else if (request.url === '/board') {
      const html = await page(await text(request))
      response.setHeader('content-type', 'text/html').end(`<!doctype html><title>Board</title>${html}`)
    } else response.writeHead(404).end()
  }
  const { server, origin } = await listen((request, response) => void answer(request, response))
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data: Buffer) => {
      const { id, method, params } = JSON.parse(data.toString())
      if (method !== 'ping') socket.send(JSON.stringify({ id, result: call(method, params) }))
    }),
  )
  return {
    url: `${origin}/board`,
    stored,
    failure: () => (stored() === WANTED ? undefined : `The board holds ${stored()}.`),
    close() {
      sockets.close()
      server.close()
    },
  }
}
