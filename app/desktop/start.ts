// `npm start`: opens the built app from a checkout. Node runs this file as it is.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'

// Outside Electron, the package is the path of its binary, which it downloads on first use.
const electron = String(createRequire(import.meta.url)('electron'))

// Chromium's sandbox refuses to start as root, as in a container. Everyone else keeps it.
const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []

// Editors built on Electron leave this set in their terminals, and it would turn the app into plain Node.
const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }

const { status, error } = spawnSync(electron, [...flags, '.', ...process.argv.slice(2)], { stdio: 'inherit', env })
if (error) throw error
process.exitCode = status ?? 1
