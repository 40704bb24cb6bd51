import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import { defineConfig, type OxlintOverride } from 'oxlint'

/** The engine's folders, highest first. A folder may import only those after it. */
const LAYERS = [
  'fleet/worker',
  'fleet/server',
  'api',
  'upkeep',
  'automation',
  'fleet/client',
  'runs',
  'alerts',
  'agent',
  'routines',
  'scripts',
  'actions',
  'reading',
  'writes',
  'policy',
  'models',
  'browser',
  'pdf',
  'accounts',
  'secrets',
  'spreadsheets',
  'values',
  'base',
]

/** The window's features, highest first. A feature may import only those after it, and `ui/` and `engine/`. */
const FEATURES = [
  'triggers',
  'run',
  'goal',
  'history',
  'batches',
  'recording',
  'routines',
  'steps',
  'inputs',
  'live-view',
  'models',
  'upkeep',
  'fleet',
  'alerts',
  'accounts',
  'approvals',
  'changes',
  'dependents',
  'run-status',
]

const SCREENS = readdirSync(new URL('renderer/screens', import.meta.url))

interface Ban {
  group: string[]
  message: string
}

const folder = (name: string): string[] => [`#${name}/**`, `**/../${name}/**`]
const electron: Ban = { group: ['electron', 'electron/*'], message: 'Only app/desktop imports Electron.' }
const keytar: Ban = { group: ['keytar'], message: 'Only main/accounts/vault/keychain.ts imports keytar.' }
const node: Ban = { group: ['node:*', 'node:*/*'], message: 'This code runs where there is no Node.' }
const outer: Ban = { group: [...folder('app'), ...folder('renderer')], message: 'Nothing imports app/ or renderer/.' }
const engine: Ban = { group: folder('main'), message: 'Reach the engine through the commands in shared/.' }

const HIDDEN_BY_FIELDS = ['matches', 'closest', 'contains', 'attributes'].map((property) => ({
  property,
  message: "A form's field of this name hides it. Use members.ts.",
}))

/** The fleet's two ends start an engine of their own, and the API connects to one. */
function above(layer: string): Ban {
  const higher = LAYERS.slice(0, LAYERS.indexOf(layer))
  const ofEngine = higher.includes('api') ? ['#main/engine', '**/../engine.ts'] : []
  const ways = (name: string): string[] => [`#main/${name}/**`, `**/../${name}/**`]
  return {
    group: [...ofEngine, ...higher.flatMap(ways)],
    message: `Imports point down the list: ${LAYERS.join(', ')}.`,
  }
}

function ban(files: string, ...patterns: Ban[]): OxlintOverride {
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } }
}

/** Bans what a part of the window cannot use anywhere, and the folders of `renderer/` that are named. */
function banInWindow(part: string, folders: string[]): OxlintOverride {
  const ways = (path: string): string[] => [`#renderer/${path}/**`, `**/../${path}/**`, `**/../${basename(path)}/**`]
  const upwards: Ban = {
    group: [...folder('app'), ...folders.flatMap(ways)],
    message: `A screen imports no other. Below the screens, imports point down the list: ${FEATURES.join(', ')}, ui, engine.`,
  }
  return ban(`renderer/${part}**`, electron, keytar, node, engine, upwards)
}

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  rules: {
    eqeqeq: 'error',
    // The type checker does this, and knows about `?page-script`.
    'import/default': 'off',
    'import/no-cycle': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/no-misused-promises': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'react/rules-of-hooks': 'error',
  },
  overrides: [
    ban('app/**', electron, keytar),
    ban('app/desktop/**', keytar),
    ban('main/**', electron, keytar, outer),
    ...LAYERS.slice(1).map((layer) => ban(`main/${layer}/**`, electron, keytar, outer, above(layer))),
    ban('main/accounts/vault/keychain.ts', electron, outer, above('accounts')),
    ban('main/browser/in-page/**', electron, node, outer, engine),
    banInWindow('', []),
    ...SCREENS.map((screen) =>
      banInWindow(
        `screens/${screen}/`,
        SCREENS.map((other) => `screens/${other}`),
      ),
    ),
    // Until a new feature has its place in the list, it can import no other.
    banInWindow('features/', ['screens', 'features']),
    ...FEATURES.map((feature, index) =>
      banInWindow(`features/${feature}/`, [
        'screens',
        ...FEATURES.slice(0, index).map((higher) => `features/${higher}`),
      ]),
    ),
    banInWindow('ui/', ['screens', 'features']),
    banInWindow('engine/', ['screens', 'features', 'ui']),
    ban('shared/**', electron, keytar, node, outer, engine),
    {
      files: ['main/browser/in-page/**'],
      rules: { 'no-restricted-properties': ['error', ...HIDDEN_BY_FIELDS] },
    },
    {
      files: ['{app,main}/**'],
      rules: {
        'no-restricted-globals': [
          'error',
          { name: 'fetch', message: 'It knows no proxy. Use `request` from main/base/network.' },
        ],
      },
    },
    { files: ['main/browser/in-page/**'], rules: { 'no-restricted-globals': 'off' } },
    // These files share one scope.
    { files: ['main/scripts/guest/*'], rules: { 'no-unused-vars': 'off' } },
    {
      files: ['test/**'],
      rules: { 'typescript/explicit-function-return-type': 'off', 'typescript/no-non-null-assertion': 'off' },
    },
  ],
})
