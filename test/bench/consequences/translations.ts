/** Reads the translations that the three apps ship. A key that a language lacks is left out. */

import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { installed } from '../sites/real-site.ts'

/** A language's code, and its names in Gitea, Django and DokuWiki. */
export const LOCALES = Object.entries({
  en: 'en-US en en',
  de: 'de-DE de de',
  fr: 'fr-FR fr fr',
  es: 'es-ES es es',
  pt: 'pt-BR pt_BR pt-br',
  it: 'it-IT it it',
  nl: 'nl-NL nl nl',
  pl: 'pl-PL pl pl',
  ru: 'ru-RU ru ru',
  ja: 'ja-JP ja ja',
  zh: 'zh-CN zh_Hans zh',
  ko: 'ko-KR ko ko',
  cs: 'cs-CZ cs cs',
  fi: 'fi-FI fi fi',
  sv: 'sv-SE sv sv',
  tr: 'tr-TR tr tr',
  uk: 'uk-UA uk uk',
})

type Entry = [key: string, text: string]

const read = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8') : '')

/** Gitea's are inside its program, which runs as the owner of a started site's data folder. */
function gitea(locale: string, data: string): Entry[] {
  const { uid, gid } = statSync(data)
  const command = ['-w', data, '-c', 'app.ini', 'embedded', 'view', `options/locale/locale_${locale}.ini`]
  const ini = execFileSync('./gitea', command, {
    cwd: data,
    uid,
    gid,
    env: { HOME: data, PATH: process.env.PATH },
    encoding: 'utf8',
  })
  let section = ''
  return ini.split('\n').flatMap((line): Entry[] => {
    if (line.startsWith('[')) section = `${line.trim().slice(1, -1)}.`
    const [, key, text = ''] = /^([\w.-]+)\s*=\s*["`]?(.*?)["`]?\s*$/.exec(line) ?? []
    return key ? [[`gitea:${section}${key}`, text]] : []
  })
}

function django(locale: string): Entry[] {
  const po = read(
    join(
      installed('django'),
      `usr/lib/python3/dist-packages/django/contrib/admin/locale/${locale}/LC_MESSAGES/django.po`,
    ),
  )
  const entries = po.replaceAll('"\n"', '').matchAll(/^msgid "(.+)"\nmsgstr "(.*)"$/gm)
  return [...entries].map(([, key = '', text = '']) => [`django:${key}`, locale === 'en' ? key : text])
}

function dokuwiki(locale: string): Entry[] {
  const php = ['inc', 'lib/plugins/usermanager'].map((part) =>
    read(join(installed('dokuwiki'), `usr/share/dokuwiki/${part}/lang/${locale}/lang.php`)),
  )
  const entries = php.join('\n').matchAll(/\['(\w+)'\]\s*=\s*'((?:[^'\\]|\\.)*)'/g)
  return [...entries].map(([, key, text = '']) => [`dokuwiki:${key}`, text.replaceAll("\\'", "'")])
}

export function translations(names: string, giteaData: string): Map<string, string> {
  const [inGitea = '', inDjango = '', inDokuwiki = ''] = names.split(' ')
  const entries = [...gitea(inGitea, giteaData), ...django(inDjango), ...dokuwiki(inDokuwiki)]
  // What a placeholder stands for is a name, which says nothing.
  return new Map(
    entries.filter(([, text]) => text).map(([key, text]) => [key, text.replace(/%(\(\w+\)|\[\d\])?[sd]/g, 'Acme')]),
  )
}
