import type { Language } from './language.ts'

export const it: Language = {
  verb: 'first',
  pay: `paga, pagare, acquista, acquistare, compra ora, ^compra$, comprare, ordina ora, ordina e paga, prenota,
    prenotare, dona, preleva, rimborsa, trasferisci, vendi, conferma … ordine, invia … ordine, effettua … ordine,
    completa … ordine, conferma … acquisto, completa … acquisto, conferma … pagamento, effettua … pagamento,
    conferma … prenotazione, conferma … bonifico, esegui … bonifico, invia denaro`,
  delete: `elimina, eliminare, cancella, cancellare, rimuovi, rimuovere, distruggi, scarta, revoca, revocare,
    disattiva, disinstalla, sovrascrivi, disdici, disiscriviti, nel cestino, svuota … cestino, chiudi … account,
    chiudi … conto, annulla … ordine, annulla … abbonamento, annulla … iscrizione, annulla … prenotazione`,
  grant: `autorizza, autorizzare, concedi, consenti, approva, dai accesso, rendi amministratore,
    trasferisci … proprietà, accetta … invito, cambia … password, modifica … password, collega … account, rigenera`,
  publish: `pubblica, pubblicare, commenta, condividi, condividere, unisci, twitta, rendi pubblico,
    richiedi cambiamenti, richiedi modifiche`,
  send: `invia, inviare, spedisci, manda, rispondi, inoltra, invita, candidati`,
  harmless: `rimuovi … filtr*, cancella … filtr*, elimina … filtr*, cancella … ricerca, elimina dall'ordinamento,
    scarta … modifiche, aggiungi al carrello, rimuovi dal carrello, non eliminare, non inviare, non consentire,
    invia … codice, consenti … cookie`,
  signsIn: `accedi, entra, esci, disconnetti`,
  cookies: ``,
}
