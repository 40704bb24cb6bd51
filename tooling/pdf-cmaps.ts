import { cp } from 'node:fs/promises'
import type { Plugin } from 'vite'

/** Puts pdf.js's character tables beside the process that reads PDFs. They are data, which the bundle cannot hold. */
export function pdfCMaps(): Plugin {
  return {
    name: 'pdf-cmaps',
    writeBundle: () => cp('node_modules/pdfjs-dist/cmaps', 'out/main/cmaps', { recursive: true }),
  }
}
