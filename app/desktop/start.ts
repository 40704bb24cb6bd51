// `npm start`: `wheelhouse app` from a checkout. Node runs this file as it is.
import { openApp } from '../cli/app.ts'
import { reportError } from '../cli/terminal/exit.ts'

await openApp(process.argv.slice(2)).catch(reportError)
