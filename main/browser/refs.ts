import type { PageDocument } from './tabs/page-document.ts'

export interface ElementAddress {
  document: PageDocument
  id: number
}

/** A session's refs. Each names one element for as long as that element lives, and is never reused. */
export class Refs {
  readonly #byDocument = new Map<PageDocument, Map<number, string>>()
  readonly #addresses = new Map<string, ElementAddress>()
  #last = 0

  of({ document, id }: ElementAddress): string {
    const refs = this.#byDocument.get(document) ?? this.#addDocument(document)
    const ref = refs.get(id) ?? `e${++this.#last}`
    refs.set(id, ref)
    this.#addresses.set(ref, { document, id })
    return ref
  }

  address(ref: string): ElementAddress | undefined {
    return this.#addresses.get(ref)
  }

  wasGiven(ref: string): boolean {
    return /^e[1-9]\d*$/.test(ref) && Number(ref.slice(1)) <= this.#last
  }

  #addDocument(document: PageDocument): Map<number, string> {
    for (const [old, refs] of this.#byDocument) {
      if (old.isAlive) continue
      for (const ref of refs.values()) this.#addresses.delete(ref)
      this.#byDocument.delete(old)
    }
    const refs = new Map<number, string>()
    this.#byDocument.set(document, refs)
    return refs
  }
}
