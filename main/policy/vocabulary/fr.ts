import type { Language } from './language.ts'

export const fr: Language = {
  verb: 'first',
  pay: `payer, payez, acheter, achetez, commander, commandez, réserver, réservez, ^régler, faire un don, ^virer,
    rembourser, enchérir, ^vendre, passer … commande, valider … commande, confirmer … commande, finaliser … commande,
    valider … paiement, confirmer … paiement, effectuer … paiement, confirmer … achat, confirmer … réservation,
    effectuer … virement, confirmer … virement, valider … virement, envoyer … argent`,
  delete: `supprimer, supprimez, effacer, effacez, retirer, enlever, détruire, révoquer, désactiver, résilier,
    désinstaller, purger, écraser, désabonner, désinscrire, à la corbeille, vider … corbeille, fermer … compte,
    clôturer … compte, annuler … commande, annuler … abonnement, annuler … réservation, quitter … équipe,
    quitter … organisation, exclure, abandonner`,
  grant: `autoriser, autorisez, accorder, approuver, donner … accès, nommer … admin*, transférer … propriété,
    accepter … invitation, modifier … mot de passe, changer … mot de passe, lier … compte, associer … compte,
    régénérer`,
  publish: `publier, publiez, poster, commenter, partager, partagez, fusionner, déployer, tweeter, rendre public,
    mettre en ligne, demander … changements`,
  send: `envoyer, envoyez, renvoyer, répondre, transférer, transmettre, inviter, notifier, postuler`,
  harmless: `supprimer … filtre*, effacer … filtre*, retirer … filtre*, enlever … filtre*, effacer … recherche,
    enlever du tri, effacer … sélection, ajouter au panier, retirer du panier, supprimer du panier, ne pas supprimer,
    ne pas envoyer, ne pas autoriser, envoyer … code, renvoyer … code, autoriser … cookies, comment ça, comment faire`,
  signsIn: `connecter, connexion, déconnecter, déconnexion, identifier`,
  cookies: `traceurs`,
}
