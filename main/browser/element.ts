import { nounOfRole } from '#shared/model/descriptions'
import type { Box, Point } from '#shared/model/geometry'
import { clip } from '#shared/text/format'
import { ActionError } from './errors.ts'
import type { Aim } from './in-page/act/aim.ts'
import type { ElementFacts } from './in-page/act/targets.ts'
import type { Interior } from './in-page/dom/boxes.ts'
import type { ElementAddress } from './refs.ts'
import type { PageDocument } from './tabs/page-document.ts'
import type { Turn } from './turn.ts'

/** The pointer cannot get at an element. */
export class OutOfReach extends ActionError {
  /**
   * The element is hidden or lies under part of its own widget, as the real fields of editors and styled selects do.
   */
  readonly isHiddenOrUnderWidget: boolean

  constructor(target: PageElement, cover?: PageElement, isOwnWidget = false) {
    super(
      cover
        ? `Nothing was done: ${target.label} is covered by ${cover.label} [ref=${cover.ref}]. Deal with that first.`
        : `Nothing was done: ${target.label} is not shown. Open whatever holds it first.`,
    )
    this.isHiddenOrUnderWidget = !cover || isOwnWidget
  }
}

/** For `.catch`: ignores a hidden element, where the keyboard can do what the pointer cannot. */
export function unlessHidden(error: unknown): void {
  if (!(error instanceof OutOfReach && error.isHiddenOrUnderWidget)) throw error
}

/** An element that an action is aimed at, in whichever frame it lies. */
export class PageElement implements ElementAddress {
  readonly document: PageDocument
  readonly id: number
  readonly facts: ElementFacts
  /** Set when the target was given as coordinates, which are then used as they are. */
  readonly point: Point | undefined
  readonly #turn: Turn

  constructor(turn: Turn, { document, id }: ElementAddress, facts: ElementFacts, point?: Point) {
    document.isWatched = true
    this.#turn = turn
    this.document = document
    this.id = id
    this.facts = facts
    this.point = point
  }

  static async at(turn: Turn, address: ElementAddress): Promise<PageElement> {
    return new PageElement(turn, address, await turn.ask(address.document, 'describe', address.id))
  }

  get ref(): string {
    return this.#turn.workspace.refs.of(this)
  }

  get isWholePage(): boolean {
    return /^(body|html)$/.test(this.facts.tag)
  }

  /** The element as a sentence names it, such as `the button "Sign in"`. */
  get label(): string {
    const { role, name, tag } = this.facts
    const noun = role === 'clickable' ? '' : nounOfRole(role)
    const quoted = name && `"${clip(this.#turn.workspace.redactor.text(name), 80)}"`
    if (noun) return `the ${noun} ${quoted}`.trim()
    return quoted || (this.isWholePage ? 'the page' : `a <${tag}> element`)
  }

  /** Another element of the same document. */
  async sibling(id: number): Promise<PageElement> {
    return id === this.id ? this : PageElement.at(this.#turn, { document: this.document, id })
  }

  /** A page may have disabled it only for as long as a dialog is open, which is then the thing to deal with. */
  async dialogInTheWay(): Promise<PageElement | undefined> {
    const id = await this.#turn.ask(this.document, 'dialogShuttingOut', this.id)
    return id === null ? undefined : this.sibling(id)
  }

  async refuseIfDisabled(lead: string): Promise<void> {
    if (!this.facts.disabled) return
    const dialog = await this.dialogInTheWay()
    throw dialog ? new OutOfReach(this, dialog) : new ActionError(`${lead}: ${this.label} is disabled.`)
  }

  /** Where it lay in the tab's viewport when it was found. */
  async box(): Promise<Box> {
    return boxInTab(this.#turn, this.document, this.facts.box)
  }

  /** Scrolls the element until nothing covers it. Returns a point on it, both in its own document and in the tab. */
  async aim({ throughCovers = false } = {}): Promise<{ local: Point; point: Point }> {
    const turn = this.#turn
    const { point: local, scrolled } = await this.#clear(
      this.document,
      await turn.tell(this.document, 'aim', this.id, throughCovers),
    )
    let point = local
    let hasMoved = scrolled
    for (let { holder } = this.document; holder; { holder } = holder.document) {
      const outer = await this.#clear(
        holder.document,
        await turn.tell(holder.document, 'aimThroughFrame', holder.id, point),
      )
      point = outer.point
      hasMoved ||= outer.scrolled
    }
    if (hasMoved && this.document.holder) {
      // The browser routes input to a frame by where it last drew that frame, which takes two frames to catch up.
      await turn.ask(await turn.document(), 'nextFrame')
      await turn.ask(this.document, 'nextFrame')
      await turn.ask(await turn.document(), 'nextFrame')
    }
    return { local, point }
  }

  async #clear(document: PageDocument, aim: Aim): Promise<Extract<Aim, { kind: 'clear' }>> {
    if (aim.kind === 'clear') return aim
    if (aim.kind === 'hidden') throw new OutOfReach(this)
    throw new OutOfReach(this, await PageElement.at(this.#turn, { document, id: aim.by }), aim.sameWidget)
  }
}

export function throughFrame({ x, y, width, height }: Box, interior: Interior): Box {
  const { scale } = interior
  return { x: interior.x + x * scale, y: interior.y + y * scale, width: width * scale, height: height * scale }
}

/** Converts a point in a document to the coordinates of one of its frames. */
export async function intoFrame(turn: Turn, { document, id }: ElementAddress, point: Point): Promise<Point> {
  const { x, y, scale } = await turn.ask(document, 'interiorOf', id)
  return { x: (point.x - x) / scale, y: (point.y - y) / scale }
}

export async function boxInTab(turn: Turn, document: PageDocument, local: Box): Promise<Box> {
  let box = local
  for (let { holder } = document; holder; { holder } = holder.document) {
    box = throughFrame(box, await turn.ask(holder.document, 'interiorOf', holder.id))
  }
  return box
}
