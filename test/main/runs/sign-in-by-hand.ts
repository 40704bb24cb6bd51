import { expect } from 'vitest'
import { ACCOUNT } from '#test/support/account-site'
import type { operate } from './run-engine.ts'

/** At the site of `serveAccountSite`, once the run asks for the person. It ends the site's earlier sessions. */
export async function signInByHand(
  { run, reaches, person }: ReturnType<typeof operate>,
  site: { sessions: Set<string> },
  { handsBack = true } = {},
) {
  await reaches('needs_person')
  site.sessions.clear()
  await run.takeControl()
  await person.click(50, 20)
  await person.type(ACCOUNT.username)
  await person.click(50, 60)
  await person.type(ACCOUNT.password)
  await person.click(30, 118)
  await expect.poll(() => site.sessions.size).toBe(1)
  if (handsBack) await run.handBack()
}
