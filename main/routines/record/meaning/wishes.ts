/**
 * What a goal's words ask of a routine beyond its steps, with no model. It is only a hint, so it adds no step that the
 * run does not show too.
 */

const words = (pattern: string): RegExp => new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`, 'giu')

const EACH = 'each|every|jede[nmrs]?|chaque|cada|ogni|elke|iedere'
const SHEET =
  'workbook|(?:spread|work)?sheet|excel|xlsx|csv|arbeitsmappe|classeur|tableur|hoja de cálculo|foglio di calcolo|werkmap|planilha'
const TIMES = `\\d+ \\p{L}+|other \\p{L}+|\\p{L}*day|morning|evening|night|hour|week|month|quarter|year|time|tag|morgen|woche|monat|jour|matin|semaine|mois|día|dia|mañana|semana|mes|giorno|mattina|settimana|mese|dag|ochtend|maand`

/** In order: the words of one are not looked at again for the next. */
const WISHES = {
  schedule: words(`(?:${EACH}) (?:${TIMES})|daily|hourly`),
  batch: words(`(?:${EACH}) (?:row|line) (?:of|in|from) (?:\\S+ ){0,3}?\\S*(?:${SHEET}|file)`),
  tell: words(
    '(?:tell|notify|alert|warn) me (?:when|whenever|if)|let me know (?:when|whenever|if)|say (?:when|if)|notify me|alert me|benachrichtige mich|préviens-moi|prévenez-moi|avísame|avvisami|waarschuw me|avise-me',
  ),
  onlyNew: words(
    'new ones|only (?:the )?new|new \\p{L}+ only|since (?:the )?last (?:time|run)|not (?:yet |already )?(?:seen|downloaded|fetched)|nur (?:die )?neuen?|(?:seulement|uniquement) les nouve\\p{L}+|s[oó]lo l[oa]s nuev[oa]s|solo (?:i|le) nuov[ie]|alleen (?:de )?nieuwe|apenas [oa]s nov[oa]s',
  ),
  condition: words(
    'unless|otherwise|or else|only if|except (?:if|when|where|those)|if (?:there|it|they|one|none|not|no)|es sei denn|ansonsten|sauf si|sinon|a menos que|salvo que|a meno che|altrimenti|tenzij|caso contrário',
  ),
  filter: words(
    'whose|(?:that|which) (?:is|are|has|have)|this (?:week|month|year)|(?:more|less|fewer) than|below|above',
  ),
  each: words(EACH),
  all: words('all|alle|tous|toutes|tod[oa]s|tutt[ei]'),
  sheet: words(SHEET),
  fileNames: words('named (?:by|after|for)|(?:re)?name (?:each|it|them)|(?:in|into|to) (?:\\S+ ){0,2}folder'),
  answer: words('what|which|how (?:many|much)|read|report|export|collect|list|count|find out|tell me|give me'),
}
export type Wishes = Partial<Record<keyof typeof WISHES, string>>

/** The operator's own words for each wish that the goal has. What it quotes, or has typed, is no wish. */
export function wishesIn(goal: string, typed: string[] = []): Wishes {
  let rest = typed
    .filter((text) => /\s/.test(text.trim()))
    .reduce((left, text) => left.replaceAll(text, ' '), goal)
    .replace(/https?:\S+/g, ' ')
    .replace(/["“„«][^"“”«»]*["”“»]/g, (quoted) => /\.(xlsx|csv)/i.exec(quoted)?.[0] ?? ' ')
  return Object.fromEntries(
    Object.entries(WISHES).flatMap(([wish, pattern]) => {
      const [found] = rest.match(pattern) ?? []
      rest = rest.replace(pattern, ' ')
      return found ? [[wish, found]] : []
    }),
  )
}
