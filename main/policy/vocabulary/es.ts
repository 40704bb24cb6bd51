import type { Language } from './language.ts'

export const es: Language = {
  verb: 'first',
  pay: `pagar, paga, pague, comprar, compra ahora, reservar, donar, transferir, reembolsar, pujar, vender,
    recargar saldo, realizar … pedido, hacer … pedido, tramitar pedido, confirmar … pedido, finalizar … pedido,
    finalizar … compra, confirmar … compra, confirmar … pago, realizar … pago, confirmar … reserva,
    realizar … transferencia, confirmar … transferencia, enviar dinero, retirar fondos`,
  delete: `eliminar*, elimina, borrar*, borra, quitar, suprimir, destruir, descartar, revocar, desactivar,
    desinstalar, sobrescribir, dar de baja, darse de baja, darme de baja, a la papelera, vaciar … papelera,
    cerrar … cuenta, cancelar … cuenta, cancelar … suscripción, cancelar … pedido, cancelar … reserva, anular,
    limpiar datos`,
  grant: `autorizar, conceder, otorgar, permitir, aprobar, dar acceso, hacer admin*, transferir … propiedad,
    aceptar … invitación, cambiar … contraseña, vincular … cuenta, regenerar`,
  publish: `publicar, publica, comentar, compartir, fusionar, desplegar, tuitear, hacer público, crear … tema,
    solicitar cambios`,
  send: `enviar, envía, reenviar, mandar, responder, invitar, notificar`,
  harmless: `quitar … filtro*, eliminar … filtro*, borrar … filtro*, borrar … búsqueda, quitar … selección,
    descartar … cambios, añadir al carrito, agregar al carrito, añadir a la cesta, quitar del carrito,
    eliminar del carrito, no eliminar, no enviar, no permitir, enviar … código, reenviar … código, permitir … cookies,
    seguir comprando`,
  signsIn: `iniciar sesión, acceder, entrar, ingresar, cerrar sesión, salir, identificarse, desconectar*`,
  cookies: ``,
}
