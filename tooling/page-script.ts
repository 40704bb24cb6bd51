import { build } from 'esbuild'
import type { Plugin } from 'vite'

const SUFFIX = '?page-script'

/**
 * `import source from './file.ts?page-script'` gives that file and its imports as one expression, whose value is the
 * file's exports. Code that runs inside web pages can thus be typed modules instead of strings.
 */
export function pageScript(): Plugin {
  return {
    name: 'page-script',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null
      const { outputFiles, metafile } = await build({
        entryPoints: [id.slice(0, -SUFFIX.length)],
        bundle: true,
        minify: true,
        write: false,
        metafile: true,
        globalName: 'exported',
        target: 'chrome114',
      })
      for (const input of Object.keys(metafile.inputs)) this.addWatchFile(input)
      return `export default ${JSON.stringify(`(() => {${outputFiles[0]?.text}; return exported })()`)}`
    },
  }
}
