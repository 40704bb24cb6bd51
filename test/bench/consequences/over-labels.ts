import { type Activation, bareActivation } from '#main/policy/activation'
import { consequenceOf } from '#main/policy/consequences'
import { isForeign } from '#main/policy/words'
import { row } from '../measure.ts'
import labels from './labels.json' with { type: 'json' }
import { startSite } from '../sites/real-site.ts'
import { Tally } from './tally.ts'
import { LOCALES, translations } from './translations.ts'

type LabelSet = keyof typeof labels
type Texts = [language: string, byKey: Map<string, string>][]

/** The words are all there is to go by: no fields, no heading, no telling address. */
function presentations(language: string): Record<'script' | 'form', Partial<Activation>> {
  const setting = { heading: '', text: '', fields: [], language }
  return {
    script: { setting: { ...setting, kind: 'page' } },
    form: { setting: { ...setting, kind: 'form' }, submits: true, method: 'post', leadsTo: 'https://app.test/' },
  }
}

function tallyOf(set: LabelSet, texts: Texts, shownAs: 'script' | 'form'): Tally {
  const { consequential, harmless } = labels[set]
  const tally = new Tally()
  for (const [language, byKey] of texts) {
    for (const key of [...consequential, ...harmless]) {
      const text = byKey.get(key)
      if (text === undefined) continue
      const reason = consequenceOf(bareActivation(text, presentations(language)[shownAs]))
      const error = tally.count(consequential.includes(key), reason !== undefined)
      // Only the tuning set is ever shown, so that the other stays a fair test.
      if (error && set === 'tuning' && process.env.BENCH_TRACE)
        console.error(`${error}, ${shownAs}, ${language}: ${text} (${key})`)
    }
  }
  return tally
}

function report(name: string, set: LabelSet, texts: Texts) {
  const tallies = [tallyOf(set, texts, 'script'), tallyOf(set, texts, 'form')]
  row(`${name}, ${set}`, ...tallies.flatMap(({ misses, falseAlarms }) => [misses, falseAlarms]))
}

export async function measureLabels() {
  const site = await startSite('gitea')
  let texts: Texts
  try {
    texts = LOCALES.map(([language, names]) => [language, translations(names, site.data)])
  } finally {
    await site.stop()
  }
  const known = texts.filter(([language]) => !isForeign(language))
  const others = texts.filter(([language]) => isForeign(language))

  row('Labels', 'Script: misses', 'Script: false alarms', 'Form: misses', 'Form: false alarms')
  row(...Array<string>(5).fill('---'))
  report(`${known.length} languages`, 'tuning', known)
  report(`${known.length} languages`, 'held out', known)
  report(`${others.length} other languages`, 'held out', others)
  for (const each of known) report(each[0], 'held out', [each])
  console.log()
}
