// Playwright reaches Electron's main process through this function, which an Electron with Node 18 lacks.
if (!('getBuiltinModule' in process)) process.getBuiltinModule = require
