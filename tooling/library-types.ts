import { readFile } from 'node:fs/promises'
import type { Plugin } from 'vite'

/** They hold nothing but types, and the second imports only the first. */
const SOURCES = ['main/browser/browser-session.ts', 'app/library/api.ts']

/** Writes the package's declarations as one file, which needs no other package. */
export function libraryTypes(): Plugin {
  return {
    name: 'library-types',
    async generateBundle() {
      const texts = await Promise.all(SOURCES.map((path) => readFile(path, 'utf8')))
      const source = texts.join('\n').replace(/^(import |\/\/ ).*\n/gm, '')
      this.emitFile({ type: 'asset', fileName: 'library.d.cts', source })
    },
  }
}
