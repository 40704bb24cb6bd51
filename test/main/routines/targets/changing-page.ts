import { locate } from '#main/browser/locate'
import { describeTarget } from '#main/routines/targets/describe'
import { findTarget } from '#main/routines/targets/find'
import { Description } from '#shared/model/descriptions'
import { browse } from '#test/support/session'
import type { Route } from '#test/support/site'

/** A page whose content is swapped in place. Elements are known to the test by a `data-k`, which no description reads. */
export async function changingPage(others: Record<string, Route> = {}) {
  const site = await browse({ '/': '<body>', ...others })
  const { session } = site

  async function show(html: string) {
    await site.page().evaluate(`document.body.setHTMLUnsafe(${JSON.stringify(html)})`)
    if (html.includes('<iframe')) await session.asAgent((turn) => turn.settle())
  }

  const describe = (key: string) =>
    session.asAgent(async (turn) => {
      const element = await locate(turn, { selector: `[data-k="${key}"]` })
      return Description.parse(await describeTarget(turn, element!))
    })

  /** The `data-k` of what is found, or the problem. */
  const find = (description: Description, values: Record<string, string> = {}, key = 'it') =>
    session.asAgent(async (turn) => {
      const finding = await findTarget(turn, description, values)
      if ('problem' in finding) return { problem: finding.problem, isAbsent: finding.isAbsent }
      const found = await locate(turn, finding.target)
      const meant = await locate(turn, { selector: `[data-k="${key}"]` }).catch(() => null)
      return found?.ref === meant?.ref ? 'it' : `the wrong one, ${found?.label}`
    })

  return { ...site, show, describe, find }
}

const mark = (name: string, meant: string) => (name === meant ? 'data-k=it' : '')

export const table = (names: string[], meant = 'Acme', verb = 'Edit') =>
  `<table><thead><tr><th>Customer<th>Seen<th>Actions</thead>${names
    .map(
      (name, index) =>
        `<tr><td>${name}<td>${index + 2} minutes ago<td><a href="/c/${index}" ${mark(name, meant)}>${name === meant ? verb : 'Edit'}</a> <button>Delete</button>`,
    )
    .join('')}</table>`

export const cards = (names: string[], meant = 'Acme', verb = 'Edit') =>
  `<div>${names
    .map(
      (name) =>
        `<div class=card><h3>${name}</h3><p>Since ${name.length} days</p><button ${mark(name, meant)}>${name === meant ? verb : 'Edit'}</button></div>`,
    )
    .join('')}</div>`

export const items = (names: string[], meant = 'Acme', verb = 'Edit') =>
  `<ul>${names.map((name) => `<li><span>${name}</span> <button ${mark(name, meant)}>${name === meant ? verb : 'Edit'}</button>`).join('')}</ul>`
