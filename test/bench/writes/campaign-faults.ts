import { setTimeout as sleep } from 'node:timers/promises'
import type { Random } from '#test/support/random'
import type { Passage } from './proxy.ts'

/** What a fault can do beyond its own request. */
export interface Means {
  random: Random
  expireSession: () => void
  killEngine: () => Promise<void>
}

/** `page` is the load of any document, and `step` the moment at which a step that writes begins. */
export type Fault = {
  name: string
  /** It may strike the next try as well. */
  persists?: true
} & (
  | { strikes: 'write' | 'page'; strike(passage: Passage, means: Means): Promise<void> | void }
  | { strikes: 'step'; strike(means: Means): Promise<void> }
)

const errorPage = (words: string) => `<!doctype html><title>${words}</title><h1>${words}</h1>`

const refusal = (status: number, words: string): Fault => ({
  name: `${status} before the commit`,
  strikes: 'write',
  persists: true,
  strike: ({ answer }) => answer(status, errorPage(words)),
})

const delay = (strikes: 'write' | 'page'): Fault => ({
  name: `a slow ${strikes}`,
  strikes,
  async strike({ forward, relay }, { random }) {
    const [ms, isEarly] = [random.between(2000, 8000), random.coin()]
    if (isEarly) await sleep(ms)
    const answer = await forward()
    if (!isEarly) await sleep(ms)
    relay(answer)
  },
})

const expiry = (strikes: 'write' | 'page'): Fault => ({
  name: `session expired at a ${strikes}`,
  strikes,
  async strike({ forward, relay }, { expireSession }) {
    expireSession()
    relay(await forward())
  },
})

export const FAULTS: Fault[] = [
  refusal(403, 'Forbidden'),
  refusal(422, 'That cannot be saved'),
  refusal(500, 'Internal Server Error'),
  refusal(503, 'Down for maintenance'),
  { ...refusal(200, 'Something went wrong'), name: '200 with an error page' },
  {
    name: '200 with the form back',
    strikes: 'write',
    persists: true,
    strike: async ({ reloadSender, relay }) => relay(await reloadSender()),
  },
  {
    name: 'the app refuses a stale token',
    strikes: 'write',
    persists: true,
    strike: async ({ forward, relay, body }) =>
      relay(await forward(body.replace(/((?:csrf\w*|sectok)(?:=|"\r\n\r\n))[\w-]{6}/, '$1stale0'))),
  },
  {
    name: '502 after the commit',
    strikes: 'write',
    async strike({ forward, answer }) {
      await forward()
      answer(502, errorPage('Bad Gateway'))
    },
  },
  { name: 'dropped before the commit', strikes: 'write', persists: true, strike: ({ drop }) => drop() },
  { name: 'dropped after the commit', strikes: 'write', strike: ({ forward, drop }) => forward().then(drop) },
  delay('write'),
  delay('page'),
  expiry('write'),
  expiry('page'),
  {
    name: 'session expired just after a write',
    strikes: 'write',
    async strike({ forward, relay }, { expireSession }) {
      const answer = await forward()
      expireSession()
      relay(answer)
    },
  },
  {
    name: 'an error in place of a page',
    strikes: 'page',
    strike: ({ answer }, { random }) => answer(random.pick([404, 500, 503]), errorPage('This page is not available')),
  },
  { name: 'killed at a page', strikes: 'page', strike: ({ drop }, { killEngine }) => killEngine().then(drop) },
  {
    name: 'killed as the step that writes begins',
    strikes: 'step',
    strike: ({ random, killEngine }) => sleep(random.between(0, 250)).then(killEngine),
  },
  {
    name: 'killed with the write on its way, which is lost',
    strikes: 'write',
    strike: ({ drop }, { killEngine }) => killEngine().then(drop),
  },
  {
    name: 'killed with the write on its way, which arrives',
    strikes: 'write',
    async strike({ forward, drop }, { killEngine }) {
      await killEngine()
      await forward()
      drop()
    },
  },
  {
    name: 'killed after the answer',
    strikes: 'write',
    async strike({ forward, relay }, { random, killEngine }) {
      relay(await forward())
      await sleep(random.between(0, 600))
      await killEngine()
    },
  },
]
