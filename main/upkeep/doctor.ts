/** Whether what Wheelhouse needs is there, and if not, how to get it. */

import { statfs } from 'node:fs/promises'
import { findBrowser } from '#main/browser/find-browser'
import { launchBrowser } from '#main/browser/launch'
import type { Host } from '#main/host'
import type { Vault } from '#main/vault/vault'
import { messageOf } from '#shared/errors'
import type { ModelChoice } from '#shared/settings'
import type { Examination, Finding } from '#shared/upkeep'
import { bugReportOf } from './bug-report.ts'

const LEAST_FREE_BYTES = 1e9

type Opinion = Omit<Finding, 'subject'>
const ok = (words: string): Opinion => ({ verdict: 'ok', words })
const warning = (words: string): Opinion => ({ verdict: 'warning', words })

export interface Patient {
  host: Host
  vault: Vault
  model: ModelChoice | null
  testModel(model: ModelChoice): Promise<void>
}

async function find(subject: Finding['subject'], check: () => Promise<Opinion>): Promise<Finding> {
  return {
    subject,
    ...(await check().catch((error: unknown) => ({ verdict: 'problem' as const, words: messageOf(error) }))),
  }
}

async function checkBrowser(): Promise<Opinion> {
  const browser = await launchBrowser({ visible: false })
  await browser.close()
  return ok(`Version ${browser.version()} starts, from ${await findBrowser()}.`)
}

async function checkKeychain(vault: Vault): Promise<Opinion> {
  const status = await vault.status()
  switch (status.state) {
    case 'open':
      return ok(
        status.protection === 'keychain' ? 'Secrets go into the system’s keychain.' : 'Secrets go under a passphrase.',
      )
    case 'locked':
      return warning('The vault is locked. Enter its passphrase on the Vault screen, or set WHEELHOUSE_VAULT_KEY.')
    case 'needs_passphrase':
      return warning(
        `${status.problem} Without it, choose a passphrase on the Vault screen, or set WHEELHOUSE_VAULT_KEY.`,
      )
    case 'unavailable':
      return { verdict: 'problem', words: status.problem }
  }
}

async function checkModel(patient: Patient): Promise<Opinion> {
  const { model } = patient
  if (!model) return warning('None is chosen. Routines and the tour need none. For goals, choose one in Settings.')
  await patient.testModel(model)
  return ok(`${model.provider}:${model.name} answers.`)
}

async function checkFolder(folder: string): Promise<Opinion> {
  const { bavail, bsize } = await statfs(folder)
  const words = `${folder} opens, and its disk has ${((bavail * bsize) / 1e9).toFixed(1)} GB free.`
  return bavail * bsize < LEAST_FREE_BYTES ? warning(`${words} Runs stop when it is full.`) : ok(words)
}

async function conclude(host: Host, checks: Promise<Finding>[]): Promise<Examination> {
  const findings = await Promise.all([find('Browser', checkBrowser), ...checks])
  return { findings, report: await bugReportOf(host, findings) }
}

export function examine(patient: Patient): Promise<Examination> {
  const { host, vault } = patient
  return conclude(host, [
    find('Keychain', () => checkKeychain(vault)),
    find('Model', () => checkModel(patient)),
    find('Data folder', () => checkFolder(host.dataFolder)),
  ])
}

/** The keychain and the model are known only to an engine. */
export function examineWithoutEngine(host: Host, whyNot: unknown): Promise<Examination> {
  return conclude(host, [find('Data folder', () => Promise.reject(whyNot))])
}
