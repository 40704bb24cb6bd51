/** Whether what Wheelhouse needs is there, and if not, how to get it. */

import { statfs } from 'node:fs/promises'
import type { Vault } from '#main/accounts/vault/vault'
import type { Store } from '#main/base/store/store'
import { findBrowser } from '#main/browser/launch/find-browser'
import { launchBrowser } from '#main/browser/launch/launch'
import type { Host } from '#main/host'
import { messageOf } from '#shared/errors'
import type { ModelChoice } from '#shared/model/settings'
import type { Examination, Finding, UpkeepStatus } from '#shared/model/upkeep'
import { amount } from '#shared/text/format'
import { bugReportOf, traitsOf } from './bug-report.ts'

const LEAST_FREE_BYTES = 1e9

/** `words` are for the user. `forReport` holds only what bug-report.ts allows. */
type CheckResult = Omit<Finding, 'subject'> & { forReport: string }
type Check = [subject: Finding['subject'], check: () => Promise<CheckResult>]

export interface DoctorContext {
  host: Host
  vault: Vault
  store: Store
  status: UpkeepStatus
  testModel(model: ModelChoice): Promise<void>
}

const problem = (error: unknown, fact = ''): CheckResult => ({
  verdict: 'problem',
  words: messageOf(error),
  forReport: `${fact} It failed${traitsOf(error) && ` with ${traitsOf(error)}`}.`.trim(),
})

async function checkBrowser(): Promise<CheckResult> {
  const path = await findBrowser().catch((error: unknown) => problem(error, 'None was found.'))
  if (typeof path !== 'string') return path
  const browser = await launchBrowser({ visible: false })
  await browser.close()
  const version = browser.version()
  return {
    verdict: 'ok',
    words: `Version ${version} starts, from ${path}.`,
    forReport: `Version ${Number.parseInt(version)} starts.`,
  }
}

async function checkKeychain(vault: Vault): Promise<CheckResult> {
  const status = await vault.status()
  const remedy = 'on the Accounts screen, or set WHEELHOUSE_VAULT_KEY.'
  switch (status.state) {
    case 'open': {
      const words = `Secrets go ${status.protection === 'keychain' ? 'into the system’s keychain' : 'under a passphrase'}.`
      return { verdict: 'ok', words, forReport: words }
    }
    case 'locked':
      return {
        verdict: 'warning',
        words: `The vault is locked. Enter its passphrase ${remedy}`,
        forReport: 'The vault is locked.',
      }
    case 'needs_passphrase':
      return {
        verdict: 'warning',
        words: `${status.problem} Without it, choose a passphrase ${remedy}`,
        forReport: 'There is none, and no passphrase is chosen.',
      }
    case 'unavailable':
      return { verdict: 'problem', words: status.problem, forReport: 'The vault cannot be opened.' }
  }
}

async function checkModel(context: DoctorContext): Promise<CheckResult> {
  const { model } = context.store.settings.stored
  if (!model) {
    const words = 'None is chosen. Routines and the tour need none. For goals, choose one in Settings.'
    return { verdict: 'warning', words, forReport: 'None is chosen.' }
  }
  // A model's name is free text, and may be a path or hold a host.
  const fact = `The provider is ${model.provider}${model.baseUrl ? ', with a base URL' : ''}.`
  return context.testModel(model).then(
    () => ({ verdict: 'ok', words: `${model.provider}:${model.name} answers.`, forReport: fact }),
    (error: unknown) => problem(error, fact),
  )
}

async function checkFolder({
  host: { dataFolder },
  status: { damage, pendingRestore },
}: DoctorContext): Promise<CheckResult> {
  if (damage.length > 0)
    return {
      verdict: 'problem',
      words: damage.join('\n'),
      forReport: `${amount(damage.length, 'file')} cannot be read.`,
    }
  if (pendingRestore) {
    const forReport = 'A restore waits for the next start.'
    return {
      verdict: 'warning',
      words: `${forReport} Cancel it in Settings, or with: wheelhouse restore --cancel`,
      forReport,
    }
  }
  const { bavail, bsize } = await statfs(dataFolder)
  const isFull = bavail * bsize < LEAST_FREE_BYTES
  const room = `opens, and its disk has ${((bavail * bsize) / 1e9).toFixed(1)} GB free.`
  return {
    verdict: isFull ? 'warning' : 'ok',
    words: `${dataFolder} ${room}${isFull ? ' Runs stop when it is full.' : ''}`,
    forReport: `It ${room}`,
  }
}

async function conclude(host: Host, others: Check[]): Promise<Examination> {
  const checks: Check[] = [['Browser', checkBrowser], ...others]
  const results = await Promise.all(
    checks.map(async ([subject, check]) => ({ subject, ...(await check().catch(problem)) })),
  )
  const lines = results.map(({ subject, verdict, forReport }) => `${subject}: ${verdict}. ${forReport}`)
  return {
    findings: results.map(({ subject, verdict, words }) => ({ subject, verdict, words })),
    report: await bugReportOf(host, lines),
  }
}

export function examine(context: DoctorContext): Promise<Examination> {
  return conclude(context.host, [
    ['Keychain', () => checkKeychain(context.vault)],
    ['Model', () => checkModel(context)],
    ['Data folder', () => checkFolder(context)],
  ])
}

/** The keychain and the model are known only to an engine. */
export function examineWithoutEngine(host: Host, whyNot: unknown): Promise<Examination> {
  return conclude(host, [['Data folder', async () => problem(whyNot, 'The engine does not start.')]])
}
