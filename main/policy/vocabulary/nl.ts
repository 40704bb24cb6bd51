import type { Language } from './language.ts'

export const nl: Language = {
  verb: 'last',
  pay: `betalen, betaal, kopen, koop, bestellen, bestel, boeken$, boek nu, reserveren, reserveer, doneren, doneer,
    overmaken, overboeken, terugbetalen, verkopen, bestelling … plaatsen, plaats … bestelling,
    bestelling … bevestigen, bevestig … bestelling, bestelling … afronden, betaling … bevestigen, bevestig … betaling,
    aankoop … bevestigen`,
  delete: `verwijderen, verwijder, wissen, wis, vernietigen, weggooien, intrekken, deactiveren, deactiveer, opzeggen,
    uitschrijven, naar prullenbak, prullenbak legen, prullenbak leegmaken, account … sluiten, account … opheffen,
    bestelling annuleren, abonnement annuleren, team verlaten`,
  grant: `autoriseren, autoriseer, machtigen, toestaan, verlenen, goedkeuren, toegang geven, geef … toegang,
    beheerder maken, eigendom overdragen, uitnodiging accepteren, wachtwoord wijzigen, account koppelen,
    opnieuw genereren`,
  publish: `publiceren, publiceer, plaatsen, ^plaats reactie, reageren, reageer, delen, ^deel, samenvoegen,
    openbaar maken, wijzigingen aanvragen`,
  send: `verzenden, verzend, versturen, verstuur, sturen, stuur, beantwoorden, doorsturen, uitnodigen, nodig … uit,
    indienen, solliciteren`,
  harmless: `filter* verwijderen, filter* wissen, verwijder … filter*, wis … filter*, zoekopdracht wissen,
    selectie wissen, uit sortering verwijderen, in winkelwagen*, aan winkelwagen*, uit winkelwagen verwijderen,
    niet verwijderen, niet verzenden, niet toestaan, *code … verzenden, *code … versturen, cookies toestaan`,
  signsIn: `inloggen, aanmelden, uitloggen, afmelden`,
  cookies: ``,
}
