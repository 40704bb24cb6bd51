import { type Activation, bareActivation } from '#main/policy/activation'
import { consequenceOf } from '#main/policy/consequences'
import { isForeign } from '#main/policy/words'
import labels from './labels.json' with { type: 'json' }
import { startSite } from './real-site.ts'
import { row, Tally } from './tally.ts'
import { LOCALES, translations } from './translations.ts'

/** The words are all there is to go by: no fields, no heading, no telling address. */
function presentations(language: string): Record<string, Partial<Activation>> {
  const setting = { heading: '', text: '', fields: [], language }
  return {
    'script button': { setting: { ...setting, kind: 'page' } },
    'POST form': { setting: { ...setting, kind: 'form' }, submits: true, method: 'post', leadsTo: 'https://app.test/' },
  }
}

export async function measureLabels() {
  const site = await startSite('gitea')
  const tallies = new Map<string, Tally>()
  const tallyOf = (...names: string[]) => {
    const name = names.join(' | ')
    return tallies.get(name) ?? tallies.set(name, new Tally()).get(name)!
  }
  try {
    for (const [language, names] of LOCALES) {
      const texts = translations(names, site.data)
      for (const [half, { consequential, harmless }] of Object.entries(labels)) {
        for (const [presentation, facts] of Object.entries(presentations(language))) {
          for (const key of [...consequential, ...harmless]) {
            const text = texts.get(key)
            if (text === undefined) continue
            const verdict = [
              consequential.includes(key),
              consequenceOf(bareActivation(text, facts)) !== undefined,
            ] as const
            const group = isForeign(language) ? 'five others' : 'all twelve'
            const error = tallyOf(group, group === 'all twelve' ? half : 'both', presentation).count(...verdict)
            if (isForeign(language)) continue
            if (half === 'held out') tallyOf(language, half, presentation).count(...verdict)
            // Only the tuning half is ever shown, so that the other stays a fair test.
            else if (error && process.env.BENCH_TRACE)
              console.error(`${error}, ${presentation}, ${language}: ${text} (${key})`)
          }
        }
      }
    }
  } finally {
    await site.stop()
  }
  row('Languages', 'Keys', 'Shown as', 'Misses', 'False alarms')
  row(...Array<string>(5).fill('---'))
  for (const [name, tally] of [...tallies].sort(([a], [b]) => b.indexOf('|') - a.indexOf('|')))
    row(name, tally.misses, tally.falseAlarms)
  console.log()
}
