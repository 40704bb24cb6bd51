import { tidyFormat } from '#main/values/date-formats'
import { allSteps, numberOfStep } from '#shared/model/steps'
import { decimalOf } from '../../inputs/values.ts'
import { definitionOfStep } from '../../steps/registry.ts'
import type { NamedProcedure } from '../routine-file.ts'
import { Expressions, indented, type Needs } from './expressions.ts'
import acting from './helpers/acting.js?raw'
import deciding from './helpers/deciding.js?raw'
import finding from './helpers/finding.js?raw'
import keeping from './helpers/keeping.js?raw'
import reading from './helpers/reading.js?raw'
import running from './helpers/running.js?raw'
import signingIn from './helpers/signing-in.js?raw'
import { procedureLines } from './steps.ts'

const HEAD = `// A routine from Wheelhouse, as a Playwright script.
//
//   npm install playwright && npx playwright install chromium    (or set CHROME_PATH to a browser of your own)
//   node SCRIPT [--param NAME=VALUE]... [--env KEY=URL]... [--downloads FOLDER] [--headed]
//
// Credentials come from the environment variables that are listed below. One that ends in _TOTP holds the seed.
// Unlike Wheelhouse, it asks for no approval before a step that pays, sends or deletes, and does not hold a
// credential to its site.`

/** The files in helpers/ go into a script as they are, a function at a time, which is why they are JavaScript. */
const PARTS = [running, finding, acting, reading, deciding, keeping, signingIn].flatMap((source) =>
  source.trim().split(/\s+^(?=\/\*\*)/m),
)
const IMPORTS = PARTS.filter((part) => part.startsWith('import ')).join('\n')
const HELPERS = PARTS.flatMap((part) => {
  const name = /^export (?:async )?function (\w+)/m.exec(part)?.[1]
  return name ? { call: `${name}(`, source: part.replace(/^export /m, '') } : []
})

/** Those that the code calls, and those that they call. */
function helpersFor(code: string, found: typeof HELPERS = []): string[] {
  const called = HELPERS.filter(({ call }) =>
    [code, ...found.map(({ source }) => source)].some((each) => each.includes(call)),
  )
  return called.length === found.length ? called.map(({ source }) => source) : helpersFor(code, called)
}

/** Said before anything is done, and not half-way through. */
function whyItNeedsAPerson({ procedure: { steps } }: NamedProcedure): string | undefined {
  const step = allSteps(steps).find((each) => definitionOfStep(each).playwrightNeedsPerson)
  return step && `Step ${numberOfStep(steps, step.id)} ${definitionOfStep(step).playwrightNeedsPerson}.`
}

/** A routine as one file, which needs nothing but Node and Playwright. */
export function playwrightScript(routine: NamedProcedure): string {
  const { url, steps, parameters } = routine.procedure
  const needs: Needs = { addressKeys: new Set(), variables: new Set(), dates: new Set() }
  const lines = procedureLines(url, steps, new Expressions(parameters, needs))
  const outline = {
    name: routine.name,
    parameters: parameters.map((each) => ({
      ...each,
      format: each.format ? tidyFormat(each.format) : undefined,
      decimal: each.type === 'number' ? decimalOf(each) : undefined,
    })),
    addressKeys: [...needs.addressKeys],
    variables: [...needs.variables],
    needsPerson: whyItNeedsAPerson(routine),
  }
  const code = [
    `const routine = ${JSON.stringify(outline, null, 2)}`,
    '',
    'await run(routine, async ({ page, values, scopes, outputs, step, outcome, downloadFolder }) => {',
    ...indented(lines),
    '})',
  ].join('\n')
  return `${[HEAD, IMPORTS, code, ...helpersFor(code)].join('\n\n')}\n`
}
