/** Whether a list has a row for a text. A wrong no makes a duplicate and a wrong yes leaves work undone. */

import { enteredBy } from '#main/actions/traits'
import { loose, plain } from '#main/browser/in-page/match/wording'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { PageTest } from '#shared/model/conditions'
import { allSteps } from '#shared/model/steps'
import { quote } from '#shared/text/quote'
import { holdsWords } from '../../inputs/occurrences.ts'
import type { Frame } from '../../interpreter/position.ts'
import { unlessLost } from '../../interpreter/scope.ts'
import { Lost } from '../../interpreter/task.ts'
import { rowsLike } from '../../targets/rows.ts'

const RECORD_NUMBER = /^#\d+:? | \(?#\d+\)?$/
/** What stands between a name and a remark on it. Words that only run on make another name: "Office chair" is not "Chair". */
const SEPARATOR = /[:;,|·•()[\]<>"“”«»–—#]| [-/] |^\d+\.? /

const folded = (text: string): string => plain(text).toLowerCase()

/** Without the record's number, its age and its status. A number in brackets stays, since "Acme (2)" may be another Acme. */
function bare(cell: string): string {
  const rest = plain(cell).replace(RECORD_NUMBER, '')
  return folded(/\d/.test(rest) ? rest : loose(rest))
}

/** What the routine enters from this test on, where that holds the text. It is how the rows that it adds will read. */
function titlesAfter(test: PageTest, text: string, { procedure, scope }: Frame): string[] {
  const all = allSteps(procedure.steps)
  const own = all.findIndex((step) => step.kind === 'if' && step.condition.tests.includes(test))
  const later = all.slice(own + 1).flatMap((step) => (step.kind === 'action' && enteredBy(step.action)) || [])
  const entered = later.map((each) => folded(unlessLost(() => scope.fill(each)) ?? ''))
  return entered.filter((each) => holdsWords(each, text))
}

export class RowSearch {
  readonly #test: PageTest
  readonly #frame: Frame
  readonly #given: string
  readonly #text: string
  readonly #titles: string[]
  #doubtful: string | undefined

  constructor(test: PageTest, text: string, frame: Frame) {
    this.#test = test
    this.#frame = frame
    this.#given = text
    this.#text = folded(text)
    this.#titles = titlesAfter(test, this.#text, frame)
  }

  async isOnPage(turn: Turn): Promise<boolean> {
    const { sample } = this.#test
    if (sample) return this.isAmong((await rowsLike(turn, sample, this.#frame.scope.allTexts())).map(({ key }) => key))
    for (const document of await shownDocuments(turn)) {
      if (await turn.ask(document, 'hasRowFor', this.#given)) return true
      if (this.isAmong(await turn.ask(document, 'cellsHolding', this.#given))) return true
    }
    return false
  }

  isAmong(cells: string[]): boolean {
    const { inLongerText } = this.#test
    const holding = cells.filter((cell) => holdsWords(folded(cell), this.#text))
    if (holding.some((cell) => folded(cell) === this.#text)) return true
    if (inLongerText !== undefined) return inLongerText && holding.length > 0
    const titles = this.#titles
    if (holding.some((cell) => titles.includes(folded(cell)) || titles.includes(bare(cell)))) return true
    // Only a routine that enters the text inside a longer one can expect its rows to hold more than the text.
    if (titles.length > 0 && !titles.includes(this.#text))
      this.#doubtful ??= holding.find((cell) => !this.#isAnothers(bare(cell)))
    return false
  }

  /** For a search that has found none. */
  assertNoDoubt(): void {
    if (this.#doubtful === undefined) return
    throw new Lost(
      `A row says ${quote(this.#doubtful)}, which may or may not be the one for ${quote(this.#given)}. Edit this step, and choose whether a cell with more in it counts.`,
    )
  }

  /** It reads as the routine would enter it for another name. */
  #isAnothers(cell: string): boolean {
    return this.#titles.some((title) => {
      const at = title.indexOf(this.#text)
      const [before, after] = [title.slice(0, at), title.slice(at + this.#text.length)]
      const name = cell.slice(before.length, cell.length - after.length)
      return cell.startsWith(before) && cell.endsWith(after) && !SEPARATOR.test(name.replace(this.#text, '_'))
    })
  }
}
