import type { Language } from './language.ts'

export const pl: Language = {
  verb: 'first',
  pay: `zapłać, zapłacić, płacę, opłać, kup, kupuję, kupić, zamów, zamawiam, zarezerwuj, rezerwuję, wpłać, wypłać,
    przelej, doładuj, sprzedaj, licytuj, złóż zamówienie, potwierdź … zamówienie, potwierdź … zakup,
    potwierdź … płatność, potwierdź … przelew, wykonaj przelew, wyślij przelew, zwróć pieniądze, przekaż darowiznę`,
  delete: `usuń, usunąć, skasuj, skasować, kasuj, wymaż, zniszcz, unieważnij, odwołaj, dezaktywuj, odinstaluj,
    nadpisz, wypisz się, zrezygnuj z, do kosza, opróżnij kosz, zamknij konto, anuluj … zamówienie,
    anuluj … subskrypcję, anuluj … rezerwację, cofnij dostęp, opuść zespół`,
  grant: `autoryzuj, zezwól, zezwalaj, przyznaj, nadaj … uprawnienia, udziel, przenieś własność,
    zaakceptuj zaproszenie, zmień hasło, połącz konto`,
  publish: `opublikuj, publikuj, opublikować, skomentuj, komentuj, udostępnij, udostępnić, scal, upublicznij,
    zażądaj zmian`,
  send: `wyślij, wysłać, odpowiedz, przekaż, prześlij dalej, zaproś, powiadom, aplikuj`,
  harmless: `usuń … filtr*, usuń z sortowania, usuń zaznaczenie, dodaj do koszyka, usuń z koszyka, nie usuwaj,
    nie zezwalaj, wyślij … kod, zezwól … cookie*`,
  signsIn: `zaloguj, wyloguj, logowanie`,
  cookies: `ciastecz*`,
}
