/** A routine holds no secret. Whatever goes into a secret field, or into the secret part of an address, is a secret input. */

import { isIn } from '#main/actions/traits'
import { placeholdersIn } from '#main/secrets/placeholders'
import type { Description } from '#shared/model/descriptions'
import type { Parameter, Procedure } from '#shared/model/routines'
import { allSteps, stepsOfKind } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { isSealed, REDACTED, replaceSecrets, type SpottedSecret } from '#shared/secrets'
import { isSecretParameter, secretsInAddresses } from '#shared/secrets/in-addresses'
import { secretsInGoal } from '#shared/secrets/in-goals'
import { labelsIn } from '#shared/secrets/labels'
import { decoded } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import { hasPlaceholder } from '#shared/text/templates'
import { actionSteps, rewrite } from '../rewrite.ts'
import { namesIn, type Values } from '../templates.ts'

const PLACE_IN_ADDRESS = /(?:[?&#;]([\w.-]+)=|:\/\/[^/?#:@]*:)(\{\{[^{}]*\}\}|\[secret\])/g
/** A sign-in's steps have these names for the account's own. */
const OF_ACCOUNT = ['username', 'password', 'totp']
const AFTER_LABEL = /^[\s*:]*(\(?(again|confirm\w*|repeat\w*|required)\)?|\d)?[\s*:]*$/i

const BEFORE_LABEL =
  /^((new|old|current|your|the|enter|confirm|repeat|api|access|auth|personal|bearer|bot|client|webhook|card) )*$/i

/** "Database password" and "Access token" do. "Password hint", "Map pin" and "Expiry date of the token" do not. */
export function namesSecret(words = ''): boolean {
  const text = words.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').replace(/[_-]/g, ' ')
  const last = labelsIn(text).at(-1)
  if (!last || !AFTER_LABEL.test(text.slice(last.end))) return /^(credit )?card ?(number|no)$/i.test(text)
  const [before, label] = [text.slice(0, last.start), text.slice(last.start, last.end)]
  if (last.kind === 'password') return !/\b(of|or|by|for)\b|\//i.test(before)
  // In other languages, the word for a key is that for any code.
  return BEFORE_LABEL.test(before) && (last.kind !== 'key' || /key|secret|api/i.test(label))
}

const isPasswordField = (target: Description | undefined): boolean => target?.type === 'password'
const isSecretField = (target: Description | undefined): boolean =>
  isPasswordField(target) || namesSecret(target?.name) || namesSecret(target?.field)

const typedInto = ({ action, target }: ActionStep): string | undefined =>
  isIn(action, 'typing') && typeof action.text === 'string' && isSecretField(target) ? action.text : undefined

/** Adds a secret input for each secret that is written out. Equal ones share theirs. */
class NewInputs {
  readonly all: Parameter[]
  readonly #taken: string[]
  readonly #names = new Map<string, string>()

  constructor({ parameters, steps }: Procedure) {
    const signInHasOwnText = allSteps(steps).some(
      (step) =>
        step.kind === 'sign_in' &&
        step.steps.some((each) => typedInto(each) && namesIn(typedInto(each) ?? '').length === 0),
    )
    this.all = [...parameters]
    this.#taken = ['row', ...(signInHasOwnText ? OF_ACCOUNT : [])]
  }

  /** A value of null is not known, and `identity` then tells it from others. */
  templateFor(wish: string, value: string | null, identity = value ?? wish): string {
    const stem =
      foldName(wish)
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .replace(/^[\p{N}_]+|_$/gu, '')
        .slice(0, 50) || 'secret'
    let name = this.#names.get(identity)
    for (let number = 1; !name; number++) {
      const candidate = number === 1 ? stem : `${stem}_${number}`
      if (findNamed(this.all, candidate) || this.#taken.includes(candidate)) continue
      this.#names.set(identity, (name = candidate))
      this.all.push({ name, type: 'text', default: value, secret: true })
    }
    return `{{${name}}}`
  }
}

function withoutWrittenSecrets(given: Procedure): Procedure {
  const inputs = new NewInputs(given)
  const inText = ({ name, value }: SpottedSecret): string => inputs.templateFor(name, value)
  const inAddress = (address: string): string =>
    replaceSecrets(address, secretsInAddresses(address), (secret) =>
      inText({ ...secret, value: decoded(secret.value) }),
    )
  // Further on, a hidden key is the site's own, which each run comes to know afresh.
  const url = given.url.replace(PLACE_IN_ADDRESS, (whole, name: string = 'password') =>
    whole.replace(REDACTED, () => inputs.templateFor(name, null)),
  )
  const procedure = structuredClone(rewrite({ ...given, url }, { address: inAddress }))
  const inSecretPlaces = inputsInSecretPlaces(procedure).map(foldName)
  for (const step of stepsOfKind(procedure.steps, 'set'))
    if (inSecretPlaces.includes(foldName(step.as)) && step.value !== '' && !hasPlaceholder(step.value))
      step.value = inputs.templateFor(`${step.as}_value`, step.value)
  for (const step of allSteps(procedure.steps)) {
    if (step.kind === 'goal') step.goal = replaceSecrets(step.goal, secretsInGoal(step.goal), inText)
    if (step.kind !== 'action' || !isIn(step.action, 'typing') || typeof step.action.text !== 'string') continue
    const { text } = step.action
    const label = step.target?.name || 'secret'
    const isPlain = text !== '' && text !== REDACTED && !hasPlaceholder(text)
    step.action.text =
      isPlain && typedInto(step)
        ? inputs.templateFor(label, text)
        : placeholdersIn(text)
            .filter(({ field }) => field === 'given')
            .reduce((result, each) => result.replace(each.text, inputs.templateFor(each.name, null, each.text)), text)
            .replaceAll(REDACTED, () => inputs.templateFor(label, null))
  }
  const intent = replaceSecrets(procedure.intent, secretsInGoal(procedure.intent))
  return { ...procedure, intent, parameters: inputs.all }
}

function inputsInSecretPlaces(procedure: Procedure): string[] {
  const texts = actionSteps(procedure.steps).flatMap((step) => typedInto(step) ?? [])
  rewrite(procedure, {
    address(address) {
      for (const [, name, template = ''] of address.matchAll(PLACE_IN_ADDRESS))
        if (name === undefined || isSecretParameter(name)) texts.push(template)
      return address
    },
  })
  return texts.flatMap(namesIn)
}

/** `seenAsSecret` names the inputs that a run has seen go into a secret field. Their defaults are still to be sealed. */
export function withSecretInputs(given: Procedure, seenAsSecret: string[] = []): Procedure {
  const procedure = withoutWrittenSecrets(given)
  const inPasswordFields = actionSteps(procedure.steps).flatMap((step) =>
    isPasswordField(step.target) ? namesIn(typedInto(step) ?? '') : [],
  )
  const certain = new Set([...seenAsSecret, ...inPasswordFields].map(foldName))
  const likely = new Set(inputsInSecretPlaces(procedure).map(foldName))
  function isSecret({ name, type, default: preset, secret }: Parameter): boolean {
    if (certain.has(foldName(name)) || isSealed(preset ?? '')) return true
    const seemsSecret = likely.has(foldName(name)) || namesSecret(name) || secretsInAddresses(preset ?? '').length > 0
    return secret ?? (type === 'text' && seemsSecret)
  }
  // A date is written for the site before it is typed, which a secret cannot be.
  const parameters = procedure.parameters.map((each): Parameter =>
    (each.type === 'text' || each.type === 'number') && isSecret(each)
      ? { name: each.name, type: 'text', default: each.default, secret: true }
      : each,
  )
  return { ...procedure, parameters }
}

/** The plain inputs whose values a run has found to be secret. Of two with the same value, nobody can tell which was. */
export function inputsAmong(secrets: string[], parameters: Parameter[], values: Values): string[] {
  const isAlone = (value: string): boolean => Object.values(values).filter((other) => other === value).length === 1
  return parameters.flatMap(({ name, secret }) => {
    const value = values[name] ?? ''
    return !secret && secrets.includes(value) && isAlone(value) ? name : []
  })
}

/** For all that leaves the machine, or comes from another. */
export function withoutKeptSecrets(given: Procedure): Procedure {
  const procedure = withSecretInputs(given)
  return {
    ...procedure,
    parameters: procedure.parameters.map((each) => (each.secret ? { ...each, default: null } : each)),
  }
}
