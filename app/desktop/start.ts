// `npm start`: `wheelhouse app` from a checkout. Node runs this file as it is.
import { reportError } from '../cli/terminal/exit.ts'
import { openApp } from '../cli/upkeep/app.ts'

await openApp(process.argv.slice(2)).catch(reportError)
