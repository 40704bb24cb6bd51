export type InputKind = 'pointer' | 'key' | 'wheel'

/** The page's clock is coarse, and a wheel event is made a little after its command has been answered. */
const TOLERANCE_MS: Record<InputKind, number> = { pointer: 10, key: 10, wheel: 250 }
const REMEMBERED = 200

/** Records when the agent sent input. A page cannot tell it from a person's, so only the timing tells them apart. */
export class OwnInput {
  #spans: { kind: InputKind; from: number; to: number }[] = []

  async send(kind: InputKind, dispatch: () => Promise<unknown>): Promise<void> {
    const span = { kind, from: Date.now(), to: Infinity }
    this.#spans = [...this.#spans.slice(-REMEMBERED), span]
    try {
      await dispatch()
    } finally {
      span.to = Date.now()
    }
  }

  explains(kind: InputKind, at: number): boolean {
    const tolerance = TOLERANCE_MS[kind]
    return this.#spans.some((span) => span.kind === kind && at >= span.from - tolerance && at <= span.to + tolerance)
  }
}
