/** Tells a write from all else that a page sends. When in doubt, it is one. The README has the rules in words. */

import { siteOf } from '#main/accounts/sites'
import { loadsDocument, onlyReads } from '#main/browser/network/held'
import type { Outgoing, Sender } from '#main/browser/network/outbox'
import type { Scene } from '#main/browser/network/scene'
import { Words } from '#main/policy/words'
import { Stake, type WriteKind } from '#shared/model/runs/writes'
import { withoutFragment } from '#shared/text/address'
import { isCommandAddress, isSignInAddress, namesIn, segmentsOf } from './addresses.ts'
import { type Field, fieldsOf, lastKeyOf } from './fields.ts'
import { kindOf, type Operation, operationOf } from './kind.ts'
import {
  commandsChange,
  isSearchTerm,
  isSettings,
  isToken,
  maySignIn,
  namesPage,
  namesView,
  pathSegmentReads,
  signsIn,
  stakeOfName,
} from './names.ts'
import { holdsText, type Typed } from './values.ts'

const AUTHORISATION = /^(cookie|authorization)$|auth|token|api-?key|session|csrf|xsrf/
/** More words than this are a title or a sentence, and no command. */
const LONGEST_COMMAND = 3

/** What is known of the input that may have caused a request. */
export interface Cause {
  /** The words on the control, or of the dialog. */
  control: string
  isLink: boolean
  isTyping?: boolean
  /** It types, and then clicks a suggestion. */
  chooses?: boolean
  /** It is a list's pager, which a step has pressed in order to read on. */
  turnsPages?: boolean
}

export interface SortingContext {
  causeAt(actedAt: number): Cause | undefined
  typed: Typed[]
  /** The stages that may come next, where a stored username has just been typed or a sign-in has just been sent. */
  signInStages: Scene['signIn'][]
  /** Addresses whose opening has been a write. */
  spentUrls: ReadonlySet<string>
}

export interface Inspected {
  outgoing: Outgoing
  sender: Sender
  fields: Field[]
  kind: WriteKind
  stake: Stake | undefined
  /** The typed texts that the request contains. */
  carried: Typed[]
  /** The request contains a checkbox, a radio button or a select that was changed. */
  hasChoice: boolean
  /** `own`: the page sends it by itself. `outside`: it goes to another site, without any credentials. */
  sort: 'write' | 'read' | 'sign_in' | 'own' | 'outside'
}

/** The request cannot show that a plain GET deletes or pays, so here the words on the control do. */
function controlDeletesOrPays(url: string, { control, isLink }: Cause): boolean {
  const words = new Words(control)
  const stake = words.count <= LONGEST_COMMAND ? words.commandedStake : undefined
  if (!isLink) return stake === 'pay' || stake === 'delete'
  return stake === 'delete' && (words.count === 1 || url.includes('?')) && !/^trash$/i.test(control.trim())
}

function stakeOf(
  { method, url }: Outgoing,
  operation: Operation,
  fields: Field[],
  { scene }: Sender,
  cause?: Cause,
): Stake | undefined {
  const changed = (scene?.fields ?? []).filter(({ isChanged }) => isChanged).map(({ name }) => name)
  const sent = fields.filter(({ value }) => value !== '').map(({ name }) => lastKeyOf(name))
  const found = [
    method === 'DELETE' ? 'delete' : undefined,
    ...[operation.name ?? '', namesIn(url).at(-1) ?? ''].map((name) => stakeOfName(name, { byThings: true })),
    ...changed.map((name) => stakeOfName(lastKeyOf(name), { byThings: true })),
    ...sent.map((name) => (/^(bcc|iban|cvc|cvv)$/i.test(name) ? stakeOfName(name, { byThings: true }) : undefined)),
    ...[cause?.control ?? '', cause?.isLink ? '' : (scene?.control ?? '')].map((words) => new Words(words).stake),
  ]
  return Stake.options.find((stake) => found.includes(stake))
}

/** A form with one password may also confirm a deletion or change an address, so its shape alone proves nothing. */
function isSignIn(
  { outgoing, sender, fields, kind, carried }: Omit<Inspected, 'sort' | 'stake'>,
  context: SortingContext,
): boolean {
  const { scene, pageUrl } = sender
  const own = [...namesIn(outgoing.url).slice(-1), kind.operation ?? '']
  const grave = [...namesIn(outgoing.url).map((name) => stakeOfName(name)), new Words(scene?.control ?? '').stake]
  if (grave.includes('pay') || grave.includes('delete')) return false
  if (fields.some(({ name }) => /^(grant_type|refresh_?token|SAMLResponse|SAMLRequest)$/i.test(name))) return true
  // `/rooms/7/sign_in` and `/users/3/password` change that record.
  const isOfRecord = /^\d+$/.test(segmentsOf(outgoing.url).at(-2) ?? '')
  if (!scene?.signIn) {
    const isPlain = !isOfRecord && (carried.length === 0 || context.signInStages.length > 0)
    return isPlain && (own.some(signsIn) || isSignInAddress(outgoing.url))
  }
  // Among the settings, a form with a code or a password turns something on or off.
  const isLoose = scene.signIn !== 'username' && !isOfRecord && !namesIn(pageUrl).some(isSettings)
  const isNamed = [...own, ...namesIn(pageUrl).slice(-1)].some(isLoose ? maySignIn : signsIn)
  return (
    isNamed ||
    context.signInStages.includes(scene.signIn) ||
    isSignInAddress(outgoing.url) ||
    (scene.signIn === 'password' && new Words(scene.control).has('signsIn'))
  )
}

function isOutside({ url, headers, via }: Outgoing, { pageUrl }: Sender, fields: Field[]): boolean {
  // A socket's credentials were sent when it was opened, which was not observed.
  if (via === 'socket' || via === 'page') return false
  // A frame of another site writes to its own.
  const senders = [pageUrl, headers.origin ?? pageUrl]
  if (senders.some((sender) => !/^https?:/.test(sender) || siteOf(sender) === siteOf(url))) return false
  const isSigned = fields.some(({ name, isFile, isInQuery }) => isFile ?? (isInQuery && /signature|token/i.test(name)))
  return !isSigned && !Object.keys(headers).some((name) => AUTHORISATION.test(name))
}

/** A picker has a search box too, whose Enter stores the choice, as a click on a suggestion does. */
function isSearch({ outgoing, sender, fields }: Omit<Inspected, 'sort' | 'stake'>, cause: Cause | undefined): boolean {
  const isForm = loadsDocument(outgoing)
  const asksForTerm = fields.some(({ name }) => isSearchTerm(lastKeyOf(name)))
  const isTyped = cause?.isTyping === true && !(cause.chooses && sender.scene?.control)
  return sender.scene?.isSearch === true && (isForm || asksForTerm || !cause || isTyped)
}

/** A form's step sends what it holds, or sends it elsewhere. A list's form asks its own address for other rows. */
function asksForNothingElse(outgoing: Outgoing, { pageUrl }: Sender, fields: Field[]): boolean {
  const [to, here] = [new URL(outgoing.url), new URL(pageUrl)]
  const isOfView = ({ name, value, isInQuery }: Field): boolean =>
    (isInQuery === true && here.searchParams.get(name) === value) ||
    namesPage(lastKeyOf(name), value) ||
    [namesView, isSearchTerm, isToken].some((says) => says(name) || says(lastKeyOf(name)))
  return (!loadsDocument(outgoing) || to.pathname === here.pathname) && fields.every(isOfView)
}

/** The request must itself ask for a page, and hold no command and nothing that was typed but a search. */
function asksForRows({ outgoing, sender, fields, kind, carried }: Omit<Inspected, 'sort' | 'stake'>): boolean {
  const names = [kind.operation ?? '', namesIn(outgoing.url).at(-1) ?? '']
  const holdsTyped = (field: Field): boolean => carried.some(({ text }) => holdsText(field, text))
  const isFilter = ({ name }: Field): boolean => name.split(/\W+/).some(isSearchTerm) || /search|filter/i.test(name)
  const paging = sender.scene?.paging
  return (
    (paging === 'yes' || (paging === 'perhaps' && asksForNothingElse(outgoing, sender, fields))) &&
    fields.some(({ name, value }) => namesPage(lastKeyOf(name), value)) &&
    !names.some(commandsChange) &&
    fields.filter(holdsTyped).every(isFilter)
  )
}

/** The fields that can say what is to be done: not what was typed, and not the address that only showed the form. */
function commandingFields({ method, url, via }: Outgoing, { pageUrl, scene }: Sender, fields: Field[]): Field[] {
  const postsBack = via === 'page' && method === 'POST' && url === withoutFragment(pageUrl)
  const typed = (scene?.fields ?? [])
    .filter(({ isChanged, choices }) => isChanged && !choices)
    .map(({ value }) => value)
  return fields.filter(({ value, isInQuery }) => !(isInQuery && postsBack) && !typed.includes(value))
}

export const stagesAfter = ({ sender }: Inspected): SortingContext['signInStages'] =>
  sender.scene?.signIn === 'username' ? ['password', 'code'] : ['code']

/** Undefined for a plain read, as nearly every request is. */
export async function inspect(outgoing: Outgoing, context: SortingContext): Promise<Inspected | undefined> {
  const { method, url, via } = outgoing
  const isGet = onlyReads(method)
  if (isGet) {
    const latest = context.causeAt(Date.now())
    const isSuspect = context.spentUrls.has(url) || isCommandAddress(url, { byScript: via === 'script' })
    if (method !== 'GET' || !latest || !(isSuspect || controlDeletesOrPays(url, latest))) return undefined
  }
  const [sender, fields] = await Promise.all([outgoing.trace(), fieldsOf(outgoing)])
  const cause = sender.actedAt === null ? undefined : context.causeAt(sender.actedAt)
  // Socket.IO sends its messages by POST until it has a socket.
  const isMessage = via === 'socket' || fields.some(({ name, isInQuery }) => isInQuery && name === 'EIO')
  const operation = operationOf(commandingFields(outgoing, sender, fields), sender.scene, isMessage)
  const carried = context.typed.filter(({ text }) => fields.some((field) => holdsText(field, text)))
  const hasChoice = fields.some(({ name }) => [name, lastKeyOf(name)].some((each) => sender.choices.includes(each)))
  const facts = { outgoing, sender, fields, kind: kindOf(outgoing, operation.name), carried, hasChoice }
  const stake = stakeOf(outgoing, operation, fields, sender, cause)

  function sortOf(): Inspected['sort'] {
    if (!cause && (isGet || (carried.length === 0 && !hasChoice))) return 'own'
    if (operation.reads) return 'read'
    if (isSignIn(facts, context)) return 'sign_in'
    const place = segmentsOf(url).at(-1) ?? ''
    // A preview's own form may well publish.
    const isFromPreview = stake !== undefined && via === 'page' && /preview/i.test(place)
    const isReadingPlace = operation.name === undefined && !isFromPreview && pathSegmentReads(place)
    const looksUp = isReadingPlace || (!stake && (isSearch(facts, cause) || (cause?.turnsPages && asksForRows(facts))))
    if ((method === 'POST' || isGet || via === 'socket') && looksUp) return 'read'
    return carried.length === 0 && !isGet && isOutside(outgoing, sender, fields) ? 'outside' : 'write'
  }
  return { ...facts, stake, sort: sortOf() }
}
