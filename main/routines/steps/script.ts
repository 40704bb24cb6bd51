import { Script } from 'node:vm'
import { messageOf } from '#shared/errors'
import { stepsBefore } from '#shared/model/steps'
import type { ScriptStep } from '#shared/model/steps/script'
import { valueOfJson } from '#shared/model/values'
import { indented, literal } from '../export/playwright/expressions.ts'
import type { StepDefinition } from './definition.ts'
import { ScriptTask } from './script/script-task.ts'

/** The code is only compiled here, and never run. */
function problemsOf({ code }: ScriptStep): string[] {
  if (code.trim() === '') return ['The script has no code.']
  try {
    new Script(`(async function () {${code}\n})`, { filename: 'script' })
    return []
  } catch (error) {
    const line = /^script:(\d+)/.exec(String(Reflect.get(Object(error), 'stack')))?.[1]
    return [
      `SyntaxError: ${messageOf(error)}${line ? ` (line ${Math.min(Number(line), code.split('\n').length)})` : ''}`,
    ]
  }
}

export const script: StepDefinition<ScriptStep> = {
  problems: problemsOf,
  task: (step, stage) => new ScriptTask(step, stage),
  after({ as }, { frame, findings: { output } }) {
    if (as) frame.scope.set(as, output && valueOfJson(output.value))
  },
  hasEnded: ({ output }) => output !== undefined,
  isTelling: () => false,
  choosesActions: true,

  /** The code goes in as text, a line at a time, so that it cannot change what stands around it. */
  playwright({ id, code, as }, { write, all }) {
    const outputs = stepsBefore(all, id).map((step) => `outputs.get(${literal(step.id)}) ?? null`)
    const keys = new Set(Array.from(code.matchAll(/\bhelpers\.env\.([a-z_]\w*)/gi), ([, key]) => key))
    const env = Array.from(keys, (key) => `${key}: ${write.text(`{{env.${key}}}`)}`)
    const output = `outcome.outputs[${literal(id)}]`
    return [
      '// Wheelhouse runs this code in a sandbox. Here it has none, and can do all that your account can.',
      'outcome.outputs ??= Object.create(null)',
      `${output} = await userScript(page, [`,
      ...indented(code.split('\n').map((line) => `${literal(line)},`)),
      `], { outputs: [${outputs.join(', ')}], inputs: values, scopes, env: {${env.join(', ')}} })`,
      `outputs.set(${literal(id)}, ${output})`,
      ...(as ? [`keep(scopes, ${literal(as)}, ${output})`] : []),
    ]
  },
}
