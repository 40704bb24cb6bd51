import { Redactor } from '#main/secrets/redactor'
import { SECRET_SETTINGS } from '#shared/model/alerts'
import { REDACTED } from '#shared/secrets'
import { clip } from '#shared/text/format'
import type { OpenDestination } from './channels/channel.ts'

export const LONGEST_TEXT = 3000
const LONGEST_TITLE = 150

/** They go by looks, since those of an earlier start or of a fleet's server are not known here. */
const NEVER_SENT = [
  // The address of a live view, or of a browser's automation endpoint.
  /\b(?:https?|wss?):\/\/[^\s/]{1,300}\/(?:view|devtools\/\w+)\/[\w-]{32,}[^\s"'<>,;]*/gi,
  // A live view's token.
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}_[\da-f]{32}\b/g,
  // A picture.
  /\bdata:image\/[^\s"'<>]+/gi,
]

export type Hide = (text: string) => string

/** Hides what these redactors know, the keys in addresses, and whatever opens a run or shows a page. */
export function hiding(...redactors: Redactor[]): Hide {
  const all = redactors.map((each) => new Redactor(each, { hidesKeysInAddresses: true }))
  return (text) =>
    NEVER_SENT.reduce(
      (rest, pattern) => rest.replace(pattern, REDACTED),
      all.reduce((rest, redactor) => redactor.text(rest), text),
    )
}

/** For a server's complaint, which may quote what it was sent. */
export function hidingSecretsOf(destination: OpenDestination): Hide {
  const redactor = new Redactor()
  for (const [name, value] of Object.entries(destination))
    if (SECRET_SETTINGS.some((each) => each === name) && typeof value === 'string')
      redactor.add(value, { wholeOnly: true })
  if (destination.kind === 'webhook') redactor.add(new URL(destination.url).pathname, { wholeOnly: true })
  return hiding(redactor)
}

const withoutControls = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '')

/** Secrets are hidden before the text is cut, which could leave a part of one that is no longer recognised. */
export const safeText = (text: string, hide: Hide): string => clip(hide(withoutControls(hide(text))), LONGEST_TEXT)

export const safeLine = (text: string, hide: Hide): string =>
  clip(safeText(text, hide).replace(/\s+/g, ' ').trim(), LONGEST_TITLE)
