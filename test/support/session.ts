import { onTestFinished } from 'vitest'
import { ActingAs } from '#main/accounts/acting-as'
import { CredentialBroker } from '#main/accounts/credential-broker'
import { Vault } from '#main/accounts/vault/vault'
import { parseAction } from '#main/actions/parse'
import { performAction, planAction } from '#main/actions/perform'
import { describeChange } from '#main/actions/read-back'
import { ActionError } from '#main/browser/errors'
import { Observer } from '#main/browser/observation/observer'
import { Session, type SessionOptions } from '#main/browser/session'
import { PdfReader } from '#main/pdf/reader'
import { Policy } from '#main/policy/policy'
import { SiteRules } from '#main/policy/site-rules'
import { Redactor } from '#main/secrets/redactor'
import { RunSecrets } from '#main/secrets/run-secrets'
import type { Action } from '#shared/model/actions'
import { browsers } from './browsers.ts'
import { refOf } from './decide-endpoint.ts'
import { startPdfProcess } from './script-process.ts'
import { type Route, serveSite } from './site.ts'
import { temporaryFolder } from './temporary-folder.ts'

/** A session on a site of these pages, or of this one page, with the test in the decider's place. */
export async function browse(
  pages: string | Record<string, Route>,
  options: Partial<SessionOptions> & { files?: string[] } = {},
) {
  const site = await serveSite(typeof pages === 'string' ? { '/': pages } : pages)
  const downloadFolder = await temporaryFolder()
  const secrets = new RunSecrets(new Redactor(), site.origin)
  const { redactor } = secrets
  const vault = await Vault.open(await temporaryFolder(), redactor.root)
  const actingAs = new ActingAs(vault.accounts, { login: null, startUrl: site.url })
  const siteRules = new SiteRules({ url: site.url, allowOrigins: [], asksBeforeLeaving: false, approve: 'all' }, [])
  const session = await Session.open(browsers, {
    browser: { kind: 'hidden' },
    downloadFolder,
    pdfs: new PdfReader({ startPdfProcess }),
    credentialBroker: new CredentialBroker(vault.accounts, actingAs, redactor, { onUse() {}, onNearMiss() {} }),
    secrets,
    boundary: siteRules,
    ...options,
  })
  onTestFinished(() => session.stop())
  const policy = new Policy({ approvalMode: () => 'all', allowFiles: options.files ?? [] }, siteRules, {
    covers: () => false,
  })
  const observer = new Observer()
  let observation = await session.asAgent((turn) => observer.observe(turn))

  /** Returns what the decider would be told. `on` is text from the target's line in the last observation. */
  function act({ on, ...fields }: Action & { on?: string }) {
    const action = on ? { ...fields, ref: ref(on) } : fields
    return session.asAgent(async (turn) => {
      const before = observation
      const effect = await planAction(turn, parseAction(action), policy).then((plan) => performAction(turn, plan))
      observation = await observer.observe(turn, { lookup: effect.lookup })
      return [effect.report, describeChange(before, observation)].filter(Boolean).join(' ')
    })
  }

  /** Returns the error of an action that must fail. */
  async function refused(action: Parameters<typeof act>[0]) {
    const outcome = await act(action).catch((error: unknown) => error)
    if (!(outcome instanceof ActionError)) throw new Error(`Expected the action to fail, but got: ${String(outcome)}`)
    await look()
    return outcome.message
  }

  const look = async () => (observation = await session.asAgent((turn) => observer.observe(turn))).text
  const ref = (text: string) => refOf({ observation: observation.text }, text)
  await act({ type: 'navigate', url: site.url })
  return {
    ...site,
    session,
    downloadFolder,
    act,
    refused,
    look,
    ref,
    click: (on: string) => act({ type: 'click', on }),
    type: (on: string, text: string) => act({ type: 'type', on, text }),
    observation: () => observation,
    text: () => observation.text,
    page: () => session.workspace.tabs.current.page,
  }
}

/** A route that answers after a delay, as a slow server does. */
export const slowly =
  (ms: number, body: string, headers: Record<string, string> = {}): Route =>
  (_, response) =>
    setTimeout(() => response.writeHead(200, headers).end(body), ms)

export const never: Route = () => {}
