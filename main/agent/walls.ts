import { blockageInWords, unlessPageFails } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { Words } from '#main/policy/words'
import { declinedInWords } from '#shared/model/declined-prompts'
import { originOf, withoutQuery } from '#shared/text/address'
import { hostName } from '#shared/text/names'

/** An operator who speaks of these may have given the agent what it needs, or may mean this very page. */
const ACCESS =
  /pass|pwd|\bpw\b|\bpin\b|\bcode|otp|2fa|two.factor|regist|sign.?up|account|credential|contrase|senha|wachtwoord|hasło|пароль|密码|パスワード|비밀번호/i

const REQUESTS = { captcha: 'Pass the CAPTCHA', sign_in: 'Sign in', code: 'Enter the one-time code' }

/** A passkey is left to the agent where it has a password to try instead. */
function browsersRequest({ tab: { prompts, url }, workspace }: Turn): string | undefined {
  if (prompts.current?.kind === 'certificate') return blockageInWords(prompts.current)
  if (prompts.swallowsInput && workspace.tabs.lease.visible)
    return "The browser shows a prompt of its own. Answer it in the browser's window, and hand back afterwards."
  const needsPasskey = prompts.declined === 'passkey' && workspace.credentialBroker.atForm(originOf(url)).length === 0
  return needsPasskey ? declinedInWords('passkey') : undefined
}

/** Notices a login, a CAPTCHA, a request for a code or a refusal of the browser, before a model is paid to. */
export class Walls {
  readonly #raised = new Set<string>()
  #isFirstPage = true

  /** What to ask of the person. Each wall is raised once: if it is still there afterwards, the agent decides. */
  async request(turn: Turn, operatorsWords: string): Promise<string | undefined> {
    const ofBrowser = browsersRequest(turn)
    if (ofBrowser && this.#raise(turn, ofBrowser)) return ofBrowser
    const wall = await turn
      .document()
      .then((document) => turn.ask(document, 'wall'))
      .catch(unlessPageFails)
    const isFirstPage = this.#isFirstPage
    this.#isFirstPage = false
    if (!wall) return undefined
    const origin = originOf(turn.tab.url)
    if (wall === 'refusal' || wall === 'forbidden') {
      if ((wall === 'forbidden' && !isFirstPage) || !this.#raise(turn, wall)) return undefined
      return `${hostName(origin)} does not let this run in. Take control, and hand back afterwards.`
    }
    const credentials = wall === 'captcha' ? [] : turn.workspace.credentialBroker.atForm(origin)
    const hasKey = wall === 'code' ? credentials.some(({ hasTotp }) => hasTotp) : credentials.length > 0
    const isSpokenOf = ACCESS.test(operatorsWords) || new Words(operatorsWords).has('signsIn')
    if ((wall !== 'captcha' && (hasKey || isSpokenOf)) || !this.#raise(turn, wall)) return undefined
    return `${REQUESTS[wall]} at ${hostName(origin)}. Take control, and hand back afterwards.`
  }

  /** False if it has been raised on this page before. */
  #raise({ tab }: Turn, wall: string): boolean {
    const key = `${wall} ${withoutQuery(tab.url)}`
    if (this.#raised.has(key)) return false
    this.#raised.add(key)
    return true
  }
}
