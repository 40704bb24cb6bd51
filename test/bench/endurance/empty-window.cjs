// The least that Electron can show, against which the app's start is measured.
const path = require('node:path')
const { app, BrowserWindow } = require('electron')

app.setPath('userData', process.env.WHEELHOUSE_HOME)
app.on('ready', () => {
  void new BrowserWindow({ width: 1440, height: 860 }).loadFile(path.join(__dirname, 'empty-window.html'))
})
