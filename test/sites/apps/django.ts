import { delimiter, join } from 'node:path'
import { ADMINISTRATOR, type App, COLLEAGUES } from '../app.ts'
import { APT, unpackFromDebian } from '../packages.ts'
import { fromDebian, SQLITE } from '../requirements.ts'

const PACKAGES = ['python3-django', 'python3-asgiref', 'python3-sqlparse', 'python3-tz', 'libjs-jquery']
/** Debian's own, since another on the PATH may be too new for Debian's Django. */
const PYTHON = '/usr/bin/python3'

/** The admin of the small project in `shop/`. */
export const django: App = {
  signInPath: '/admin/login/?next=/admin/',
  needs: { toInstall: [APT], toStart: [fromDebian('python3', [PYTHON, '-c', 'import sqlite3']), SQLITE] },
  install: (folder) => unpackFromDebian(PACKAGES, folder),

  async start({ installation, port, password, run, serve }) {
    const env = {
      PYTHONPATH: [import.meta.dirname, join(installation, 'usr/lib/python3/dist-packages')].join(delimiter),
      // Keeps compiled files out of the repository.
      PYTHONPYCACHEPREFIX: join(installation, 'compiled'),
      DJANGO_SETTINGS_MODULE: 'shop.settings',
      SHOP_PORT: String(port),
      SHOP_PASSWORD: password,
    }
    await run(PYTHON, ['-m', 'shop.sample_data', ADMINISTRATOR, ...COLLEAGUES], { env })
    await serve(PYTHON, ['-m', 'django', 'runserver', `127.0.0.1:${port}`, '--noreload', '--insecure'], { env })
  },
}
