export interface JsonLimits {
  depth: number
  values: number
}

/** Far past anything that Wheelhouse asks for, and far short of what overflows a stack or stalls a parser. */
export const JSON_LIMITS: JsonLimits = { depth: 32, values: 100_000 }

/** A quote after an odd number of backslashes is part of the string. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let slashes = 0
    while (text[end - slashes - 1] === '\\') slashes++
    if (slashes % 2 === 0) return end
  }
  return text.length
}

/**
 * Says which limit the JSON text exceeds, or returns null. It builds nothing, so it is safe to call before
 * `JSON.parse`.
 */
export function excessOfJson(text: string, limits = JSON_LIMITS): string | null {
  const marks = /["[\]{},]/g
  let depth = 0
  let values = 0
  while (marks.test(text)) {
    const at = marks.lastIndex - 1
    const mark = text[at]
    if (mark === '"') marks.lastIndex = endOfString(text, at) + 1
    else if (mark === ']' || mark === '}') depth--
    else if (++values > limits.values) return `JSON may hold at most ${limits.values.toLocaleString('en')} values.`
    else if (mark !== ',' && ++depth > limits.depth) return `JSON may nest at most ${limits.depth} levels deep.`
    // What follows the outermost value is no JSON, as the parser will say at once.
    if (depth <= 0) break
  }
  return null
}
