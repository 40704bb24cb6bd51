import './zod-config.ts'
import './styles/tokens.css'
import './styles/base.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './app.tsx'
import { Commands } from './commands/commands.tsx'
import { stayConnected } from './engine/connection.ts'
import { Announcer } from './run/announcer.tsx'
import { followTheme } from './theme.ts'

followTheme()
void stayConnected()

const root = document.getElementById('root')
if (root)
  createRoot(root).render(
    <StrictMode>
      <App />
      <Commands />
      <Announcer />
    </StrictMode>,
  )
