import type { ReactNode } from 'react'
import { secretInWords } from '#shared/secrets'
import { piecesOf, valueInWords } from '#shared/text/templates'

/** An input, a value or a secret within a text. */
export interface Chip {
  stored: string
  words: string
}

const SECRET = /(\{\{secret:[^{}]+\.\w+\}\})/

function secretChip(stored: string): Chip {
  const [, name = '', field = ''] = /:(.+)\.(\w+)/.exec(stored) ?? []
  return { stored, words: secretInWords({ name, field }) }
}

/** A stored text as people see it: plain texts and chips. */
export function partsOf(text: string): (string | Chip)[] {
  return piecesOf(text).flatMap((piece) => {
    if (typeof piece === 'string')
      return piece.split(SECRET).flatMap((part, index) => (index % 2 === 0 ? part || [] : secretChip(part)))
    return piece.isEscaped ? piece.text.slice('{{'.length) : { stored: piece.text, words: valueInWords(piece.name) }
  })
}

/** For places that take only text, such as the options of a select. */
export const templatedText = (text: string): string =>
  partsOf(text)
    .map((part) => (typeof part === 'string' ? part : `‹${part.words}›`))
    .join('')

/** Text in which each input and value stands out. */
export function Templated({ children }: { children: string }): ReactNode {
  return partsOf(children).map((part, index) => (typeof part === 'string' ? part : <var key={index}>{part.words}</var>))
}
