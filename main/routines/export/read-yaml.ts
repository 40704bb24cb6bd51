import { type Document, isPair, isScalar, Lexer, LineCounter, parseDocument, Parser, visit } from 'yaml'
import { JSON_LIMITS } from '#shared/commands/json-limits'
import { refuse } from '#shared/errors'

/** Each key, value, mark and indent is one. A step with its target takes up to about 300. */
const MOST_TOKENS = 500_000

/** Building a document recurses, and this does not. */
function checkLimits(text: string): void {
  const parser = new Parser()
  let count = 0
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token))
    if (parser.stack.length > JSON_LIMITS.depth) refuse(`The file may nest at most ${JSON_LIMITS.depth} levels deep.`)
    if (++count > MOST_TOKENS) refuse(`The file may hold at most ${MOST_TOKENS.toLocaleString('en')} tokens of YAML.`)
  }
}

/** A damaged file can have an error for each character, and the library makes them all before it tells of the first. */
function parseWithCheapErrors(text: string, lineCounter: LineCounter): Document {
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    // Its pretty errors and its own check of the keys both take quadratic time.
    return parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false, stringKeys: true })
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
}

/** Under one of `textKeys`, what looks like a number or a truth value stays the text that was written. `a.*` is any key in `a`. */
export function readYaml(text: string, textKeys: ReadonlySet<string>): unknown {
  checkLimits(text)
  const lines = new LineCounter()
  const document = parseWithCheapErrors(text, lines)
  const [error] = document.errors
  if (error?.code === 'MULTIPLE_DOCS') refuse('A file may hold only one routine.')
  if (error) {
    const { line, col } = lines.linePos(error.pos[0])
    refuse(`The file is not valid YAML: ${error.message.replace(/\n.*/s, '')} at line ${line}, column ${col}.`)
  }
  visit(document, {
    Alias: (_, { source }) => refuse(`The file may not use an alias, such as *${source}.`),
    Map(_, { items }) {
      const seen = new Set<string>()
      const twice = items.map(({ key }) => String(key)).find((key) => seen.has(key) || !seen.add(key))
      if (twice) refuse(`The file has the key "${twice}" twice in one place.`)
    },
    Scalar(_, scalar, path) {
      const [key, outer] = path
        .filter(isPair)
        .reverse()
        .map((pair) => (isScalar(pair.key) ? String(pair.key.value) : ''))
      if (scalar.value !== null && (textKeys.has(key ?? '') || textKeys.has(`${outer}.*`))) scalar.value = scalar.source
    },
  })
  return document.toJS()
}
