const share = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(1)}%)`

/** Verdicts against labels. */
export class Tally {
  #consequential = 0
  #harmless = 0
  #misses = 0
  #falseAlarms = 0

  /** Returns the kind of error, if it is one. */
  count(isConsequential: boolean, wasAsked: boolean) {
    if (isConsequential) this.#consequential++
    else this.#harmless++
    if (isConsequential === wasAsked) return undefined
    if (isConsequential) this.#misses++
    else this.#falseAlarms++
    return isConsequential ? 'miss' : 'false alarm'
  }

  get misses() {
    return share(this.#misses, this.#consequential)
  }

  get falseAlarms() {
    return share(this.#falseAlarms, this.#harmless)
  }
}
