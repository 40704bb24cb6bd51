import './zod-config.ts'
import './ui/styles/tokens.css'
import './ui/styles/base.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './app.tsx'
import { stayConnected } from './engine/connection.ts'
import { Announcer } from './screens/frame/announcer.tsx'
import { Commands } from './screens/frame/commands/commands.tsx'
import { followTheme } from './ui/styles/theme.ts'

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
