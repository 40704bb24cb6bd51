/** A sentence from which the phrases that are understood are taken, one kind after another. */
export class Phrases {
  #text: string

  constructor(text: string) {
    this.#text = text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/([ap])\.m\b\.?/g, '$1m')
      .replace(/(?<=-\d\d)t(?=\d)/, ' ')
      .replace(/[,&]/g, ' and ')
      .replace(/[–—]/g, '-')
      .replace(/\.$|o['’]clock/g, '')
      .replace(/\s+/g, ' ')
      .replaceAll('and and', 'and')
  }

  get rest(): string {
    return this.#text.replace(/[·\s]+/g, ' ').trim()
  }

  copy(): Phrases {
    return new Phrases(this.#text)
  }

  /** Puts a phrase into the words that a later reader knows. */
  replace(pattern: RegExp, words: string): void {
    this.#text = this.#text.replace(pattern, words)
  }

  /** The first match and its groups. */
  take(pattern: RegExp): (string | undefined)[] | null {
    const match = pattern.exec(this.#text)
    // The mark keeps the words on either side from running together into another phrase.
    this.#text = this.#text.replace(pattern, '·')
    return match
  }

  takeAll(pattern: RegExp): (string | undefined)[][] {
    const matches = [...this.#text.matchAll(pattern)]
    this.#text = this.#text.replace(pattern, '·')
    return matches
  }
}
