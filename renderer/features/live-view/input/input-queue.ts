import type { PersonInput } from '#shared/model/view'

type InputOf<Kind extends PersonInput['kind']> = Extract<PersonInput, { kind: Kind }>

/**
 * Sends the person's input in order. Moves and wheel turns come faster than a page takes them, so they are merged
 * while one is unanswered. Everything else leaves at once, behind the motion that came before it.
 */
export class InputQueue {
  readonly #deliver: (input: PersonInput) => Promise<void>
  #move: InputOf<'move'> | null = null
  #wheel: InputOf<'wheel'> | null = null
  #motionsInFlight = 0

  /** `deliver` resolves when the engine has answered, and deals with a refusal itself. */
  constructor(deliver: (input: PersonInput) => Promise<void>) {
    this.#deliver = deliver
  }

  send(input: PersonInput): void {
    if (input.kind === 'move') {
      this.#move = input
    } else if (input.kind === 'wheel') {
      const { deltaX = 0, deltaY = 0 } = this.#wheel ?? {}
      this.#wheel = { ...input, deltaX: deltaX + input.deltaX, deltaY: deltaY + input.deltaY }
    } else {
      this.#flush()
      void this.#deliver(input)
    }
    if (this.#motionsInFlight === 0) this.#flush()
  }

  #flush(): void {
    const motions = [this.#wheel, this.#move].filter((motion) => motion !== null)
    this.#move = this.#wheel = null
    for (const motion of motions) {
      this.#motionsInFlight++
      void this.#deliver(motion).then(() => {
        if (--this.#motionsInFlight === 0) this.#flush()
      })
    }
  }
}
