import type { Language } from './language.ts'

export const pt: Language = {
  verb: 'first',
  pay: `pagar, pague, comprar, compre, encomendar, reservar, doar, transferir, reembolsar, sacar, fazer … pedido,
    finalizar … pedido, confirmar … pedido, finalizar … compra, concluir … compra, confirmar … compra,
    confirmar … pagamento, efetuar … pagamento, confirmar … encomenda, confirmar … transferência, enviar dinheiro`,
  delete: `excluir, exclua, apagar, apague, remover, remova, eliminar, deletar, destruir, descartar, revogar,
    desativar, desactivar, desinstalar, para a lixeira, esvaziar … lixeira, esvaziar … lixo, encerrar … conta,
    fechar … conta, cancelar … conta, cancelar … assinatura, cancelar … subscrição, cancelar … inscrição,
    cancelar … pedido, cancelar … encomenda, limpar dados`,
  grant: `autorizar, conceder, permitir, aprovar, dar acesso, tornar admin*, transferir … propriedade,
    aceitar … convite, alterar … senha, vincular … conta, regenerar, gerar novamente`,
  publish: `publicar, publique, postar, comentar, compartilhar, partilhar, mesclar, implantar, tornar público,
    solicitar alterações`,
  send: `enviar, envie, reenviar, responder, encaminhar, reencaminhar, convidar, notificar`,
  harmless: `remover … filtro*, excluir … filtro*, apagar … filtro*, remover da ordenação, descartar … alterações,
    adicionar ao carrinho, remover do carrinho, não excluir, não apagar, não enviar, não permitir, enviar … código,
    reenviar … código, continuar comprando`,
  signsIn: `entrar, iniciar sessão, sair, terminar sessão, encerrar sessão, ^acessar$`,
  cookies: ``,
}
